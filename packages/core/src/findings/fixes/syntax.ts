import { isProse } from "@codelens/git/paths";
import { indentOf } from "../../input/lines.js";

const HASH_COMMENTS = /(\.(py|rb|sh|bash|zsh|pl|r|ya?ml|toml|exs?|tf)|Dockerfile|Makefile)$/i;
const STRINGS = /"""[\s\S]*?"""|'''[\s\S]*?'''|`(?:\\[\s\S]|[^`\\])*`|"(?:\\.|[^"\\\n])*"/.source;
const SINGLE_QUOTED = /'(?:\\.|[^'\\\n])*'/.source;
/** In Rust a lone `'` starts a lifetime. */
const CHARACTER = /'(?:\\.[^'\n]{0,8}|[^'\\\n])'/.source;
const SLASH_COMMENTS = /\/\/.*|\/\*[\s\S]*?\*\//.source;
const REGEX_LITERAL = /(?<=[=(,:!&|] ?)\/(?:\\.|\[[^\]\n]*\]|[^/\\\n[])+\//.source;

/**
 * Whether an edit leaves brackets or strings open that were closed, or the reverse. That is the
 * usual way for a replacement to break a file, and it shows without a parser.
 */
export function breaksNesting(path: string, before: string, after: string): boolean {
  if (isProse(path) || path.endsWith(".txt")) return false;
  return unmatched(path, before) !== unmatched(path, after);
}

function unmatched(path: string, code: string): string {
  const quoted = path.endsWith(".rs") ? CHARACTER : SINGLE_QUOTED;
  const comments = HASH_COMMENTS.test(path) ? "#.*" : `${SLASH_COMMENTS}|${REGEX_LITERAL}`;
  const bare = code.replace(new RegExp(`${STRINGS}|${quoted}|${comments}`, "g"), "");
  const open: string[] = [];
  for (const [mark] of bare.matchAll(
    /\.(py|[cm]?[jt]s|go|java)$/.test(path) ? /[()[\]{}"'`]/g : /[()[\]{}"`]/g,
  )) {
    if (["()", "[]", "{}"].includes(open.at(-1) + mark)) open.pop();
    else open.push(mark);
  }
  return open.join("");
}

const NOT_CODE = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*|\\\n/g;

/** Counts the places where Python's indentation does not follow from its colons. */
export function countIndentErrors(lines: string[]): number {
  const code = lines.join("\n").replace(NOT_CODE, (text) => (/^["']/.test(text) ? "s" : ""));
  const depths = [0];
  let faults = 0;
  let brackets = 0;
  let opensBlock = false;
  for (const line of code.split("\n").filter((each) => each.trim())) {
    if (brackets === 0) {
      const depth = indentOf(line).length;
      const isDeeper = depth > (depths.at(-1) ?? 0);
      while (depth < (depths.at(-1) ?? 0)) depths.pop();
      if (isDeeper !== opensBlock || (!isDeeper && depth !== depths.at(-1))) faults++;
      if (depth !== depths.at(-1)) depths.push(depth);
    }
    const count = (pattern: RegExp) => line.match(pattern)?.length ?? 0;
    brackets = Math.max(0, brackets + count(/[([{]/g) - count(/[)\]}]/g));
    opensBlock = line.trimEnd().endsWith(":");
  }
  return faults + Number(opensBlock);
}
