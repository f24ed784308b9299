import type { Finding } from "@codelens/findings";
import { lineAt } from "../../input/lines.js";
import type { SourceFile } from "../../input/source-file.js";

const MARK = /(?:\/\/|\/\*|<!--|--|[#;%*])\s*codelens-ignore(?![\w-])(.*)/i;
const ONLY_COMMENT = /^\s*(\{?\/[/*]|<!--|--|[#;%*])/;
/** One of ours, or an analyzer's as `tool/rule`. */
const RULE = /\w[\w-]*(?:\/[\w@./:-]*\w)?/.source;
const REST = new RegExp(`^([:=([])?\\s*(${RULE}(?:\\s*,\\s*${RULE})*)?(.*)$`, "s");
const MAX_LINES = 200;

export interface IgnoreComment {
  line: number;
  /** With none, it covers every rule. */
  rules: string[];
  reason: string;
  /** A word that stands where a rule should. Such a comment covers nothing. */
  unknownRule?: string;
}

/** The ignore comments on a finding's lines, and on a line of their own just above. */
export function commentsAt(
  { code }: SourceFile,
  { line, endLine = line }: Finding,
  knownRules: readonly string[],
) {
  const comments: IgnoreComment[] = [];
  for (let number = line - 1; number <= Math.min(endLine, line + MAX_LINES); number++) {
    const text = lineAt(code, number) ?? "";
    const match = /codelens-ignore/i.test(text) && MARK.exec(text);
    if (!match || (number < line && !ONLY_COMMENT.test(text))) continue;
    if (!isInString(text.slice(0, match.index)))
      comments.push({ line: number, ...readRest(match[1] as string, knownRules) });
  }
  return comments;
}

/** An apostrophe alone may be prose or a lifetime, so it does not count. */
function isInString(before: string): boolean {
  return /["`]/.test(before.replace(/\\.|"(?:\\.|[^"\\])*"|`[^`]*`|'(?:\\.|[^'\\])*'/g, ""));
}

function readRest(text: string, knownRules: readonly string[]): Omit<IgnoreComment, "line"> {
  const rest = text.replace(/(\*\/\}?|-->)\s*$/, "").trim();
  const [, opener, list = "", words = ""] = REST.exec(rest) ?? [];
  const named = list ? list.toLowerCase().split(/\s*,\s*/) : [];
  const unknownRule = named.find((name) => !knownRules.includes(name) && !name.includes("/"));
  const tidy = (reason: string) => reason.replace(/^[\s)\]:–—-]+/, "").slice(0, 300);
  if (!unknownRule) return { rules: named, reason: tidy(words) };
  const isReason = !opener && unknownRule === named[0] && /^\s+\w/.test(words);
  return isReason ? { rules: [], reason: tidy(rest) } : { rules: named, reason: "", unknownRule };
}
