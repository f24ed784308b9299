import type { Block } from "@codelens/core/questions";
import { printable } from "@codelens/core/report";
import { bullet, joinBlocks, paragraph, type Style, warningLine, wrap } from "./style.js";

export function renderBlocks(blocks: Block[], style: Style): string {
  return joinBlocks(
    blocks.map((block) => render(block, style)).filter((lines) => lines.join("\n")),
  );
}

function render(block: Block, style: Style): string[] {
  const { bold, cyan, red, green } = style.colors;
  const inline = (text: string) => paragraph(text).replace(/`([^`]+)`/g, (_, code) => cyan(code));
  const linesOf = (text: string) => printable(text.replaceAll("\r\n", "\n")).trimEnd().split("\n");
  if ("heading" in block) return [wrap(style, bold(paragraph(block.heading)))];
  if ("text" in block) {
    const quote = block.quote ? render({ code: block.quote }, style).join("\n") : "";
    return [wrap(style, inline(block.text)), quote].filter(Boolean);
  }
  if ("warning" in block) return [warningLine(style, block.warning)];
  // Not wrapped, since it may hold code.
  if ("markdown" in block) return linesOf(block.markdown);
  if ("code" in block) {
    const colors: Record<string, typeof red> =
      block.language === "diff" ? { "+": green, "-": red } : {};
    const paint = (line: string) => colors[line[0] ?? ""]?.(line) ?? line;
    return linesOf(block.code).map((line) => `    ${paint(line)}`.trimEnd());
  }
  const items = block.list.map((item) => bullet(style, inline(item)));
  return block.title && items.length > 0 ? [bold(`${paragraph(block.title)}:`), ...items] : items;
}
