import { NEVER } from "./mask.js";
import { type Fault, lineAt } from "./validator.js";

/** Keywords that work like brackets. `open` may have no group that captures. */
export interface Blocks {
  open: RegExp;
  close: RegExp;
  /** The keyword that `close` matches. */
  closer: string;
}

interface Bracket {
  text: string;
  at: number;
  /** That of the line on which its statement starts. */
  indent: number;
}

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

interface Source {
  text: string;
  /** The text, masked. */
  code: string;
  /** The offset of the first changed line. */
  edit: number;
}

/** The first bracket that has no partner. */
export function unbalanced(source: Source, blocks?: Blocks): Fault | undefined {
  const { code, edit } = source;
  const [opens, closes] = [blocks?.open.source ?? NEVER, blocks?.close.source ?? NEVER];
  const tokens = new RegExp(`(\\n[ \\t]*)|([([{]|${opens})|[)\\]}]|${closes}`, "gm");
  const stack: Bracket[] = [];
  // A missing brace shows only at the end of the file. Indentation tells where it belongs.
  let outdented: Bracket | undefined;
  let indented: Bracket | undefined;
  let [indent, lineStart] = [0, 0];
  for (const { 0: text, 1: newLine, 2: opener, index: at } of code.matchAll(tokens)) {
    if (newLine) [indent, lineStart] = [newLine.length - 1, at + newLine.length];
    else if (opener) stack.push({ text, at, indent });
    else {
      const open = stack.pop();
      if (!open) return { at: indented?.at ?? at, problem: `This \`${text}\` closes nothing.` };
      if ((CLOSERS[open.text] ?? blocks?.closer) !== text) {
        if (outdented) return neverClosed(outdented);
        if (at === lineStart && indent < open.indent) return neverClosed(open);
        const problem = `This \`${text}\` does not match the \`${open.text}\` on line ${lineAt(source.text, open.at)}.`;
        return { at, problem };
      }
      if (at === lineStart && at >= edit) {
        if (indent < open.indent) outdented ??= open;
        if (indent > open.indent) indented ??= { text, at, indent };
      }
      indent = open.indent;
    }
  }
  const left = stack.at(-1);
  return left && neverClosed(outdented ?? left);
}

const neverClosed = ({ text, at }: Bracket): Fault => ({
  at,
  problem: `This \`${text}\` is never closed.`,
});
