import type { Block } from "@codelens/core/questions";
import { printable } from "@codelens/core/report";
import { paragraph, type Style, wrap } from "./style.js";

export function renderBlocks(blocks: Block[], style: Style): string {
  return `${blocks
    .map((block) => render(block, style))
    .filter(Boolean)
    .join("\n\n")}\n`;
}

function render(block: Block, style: Style): string {
  const { bold, cyan, yellow, red, green } = style.colors;
  const inline = (text: string) => paragraph(text).replace(/`([^`]+)`/g, (_, code) => cyan(code));
  const linesOf = (text: string) => printable(text.replaceAll("\r\n", "\n")).trimEnd().split("\n");
  if ("heading" in block) return wrap(style, bold(paragraph(block.heading)));
  if ("text" in block) {
    return [wrap(style, inline(block.text)), block.quote && render({ code: block.quote }, style)]
      .filter(Boolean)
      .join("\n");
  }
  if ("warning" in block) return wrap(style, yellow(`Warning: ${paragraph(block.warning)}`));
  // Not wrapped, since it may hold code.
  if ("markdown" in block) return linesOf(block.markdown).join("\n");
  if ("code" in block) {
    const colors: Record<string, typeof red> =
      block.language === "diff" ? { "+": green, "-": red } : {};
    const paint = (line: string) => colors[line[0] ?? ""]?.(line) ?? line;
    return linesOf(block.code)
      .map((line) => `    ${paint(line)}`.trimEnd())
      .join("\n");
  }
  const items = block.list.map((item) => wrap(style, `- ${inline(item)}`, 2));
  return [
    ...(block.title && items.length > 0 ? [bold(`${paragraph(block.title)}:`)] : []),
    ...items,
  ].join("\n");
}
