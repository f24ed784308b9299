import { printable } from "../printable.js";
import { codeBlock, prose } from "./markdown-text.js";

/** A piece of a result for people. Each surface escapes the text in its own way. */
export type Block =
  | { heading: string }
  /** `quote` is code that belongs to the text. */
  | { text: string; quote?: string }
  | { warning: string }
  | { list: readonly string[]; title?: string }
  | { code: string; language?: string }
  /** A model's long answer, whose own Markdown is the point. */
  | { markdown: string };

/** An escape or a code span, or else a mark. A stray backtick could swap what is inside and outside a span. */
const SPAN_OR_MARK = /\\.|(?<!`)`[^`]+`(?!`)|`|~(?=~~)|!(?=\[)|<(?=[a-z!/?])/gi;

export function blocksToMarkdown(blocks: readonly Block[]): string {
  return `${blocks.map(render).filter(Boolean).join("\n\n")}\n`;
}

function render(block: Block): string {
  if ("heading" in block) return `### ${prose(block.heading)}`;
  if ("text" in block)
    return prose(block.text) + (block.quote ? `\n\n${codeBlock([block.quote])}` : "");
  if ("warning" in block) return `> **Warning:** ${prose(block.warning)}`;
  if ("code" in block) return codeBlock([block.code.trimEnd()], block.language?.replace(/\W/g, ""));
  if ("markdown" in block)
    return withoutEmbeds(printable(block.markdown.replaceAll("\r\n", "\n")).trim());
  const title = block.title && block.list.length > 0 ? `**${prose(block.title)}**\n\n` : "";
  return title + block.list.map((item) => `- ${prose(item)}`).join("\n");
}

/** Escapes images and HTML outside code: a viewer loads them automatically, and a URL could leak code. */
function withoutEmbeds(markdown: string): string {
  const lines = markdown.split("\n");
  const shown: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as string;
    const [, indent = "", marks, info = ""] =
      /^( *)(`{3,}(?!`)|~{3,}(?!~))([^`]*)$/.exec(line) ?? [];
    if (!marks) {
      shown.push(
        line.replace(SPAN_OR_MARK, (found) => (found.length === 1 ? `\\${found}` : found)),
      );
      continue;
    }
    const code: string[] = [];
    while (++at < lines.length && !lines[at]?.trimStart().startsWith(marks))
      code.push((lines[at] as string).replace(/^ +/, (own) => own.slice(indent.length)));
    // Written anew and outside any list, so that no viewer ends the block sooner than this does.
    shown.push(codeBlock(code, /^[\w+#-]*/.exec(info.trim())?.[0]));
  }
  return shown.join("\n");
}
