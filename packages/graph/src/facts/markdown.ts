import querystring from "node:querystring";
import { append } from "@codelens/findings/lists";
import { type Facts, noFacts } from "./facts.js";

const MAX_DOCUMENT_CHARS = 512 * 1024;

const FENCE = /^[\s>]*(?:(?:[-*+]|\d+\.)\s+)?(`{3,}|~{3,})(.*)/;
const INLINE_CODE = /`([^`]{1,300})`/g;
const LINK =
  /\]\(\s*(?:<([^<>]{1,300})>|((?:[^\s()]|\([^\s()]{0,100}\)){1,300}))|^ {0,3}\[[^\]^]{1,300}\]:\s*<?([^\s>]{1,300})/g;
const PATH = /^([\w@.~/-]*[\w-](?:\.[A-Za-z]\w*|\/[\w-]+))(?:[:#][\w.:-]*)?$/;

/** The local paths that a document links to or names in inline code. */
export function readMarkdown(text: string): Facts {
  if (text.length > MAX_DOCUMENT_CHARS) return noFacts("too-large");
  const targets = new Map<string, number[]>();
  let fence: string | undefined;
  for (const [index, line] of text.split("\n").entries()) {
    const [, marks, rest = ""] = FENCE.exec(line) ?? [];
    if (fence) {
      if (marks?.startsWith(fence) && rest.trim() === "") fence = undefined;
    } else if (marks && !rest.includes("`")) fence = marks;
    else for (const target of new Set(targetsIn(line))) append(targets, target, index + 1);
  }
  return {
    ...noFacts(),
    uses: [...targets].map(([path, lines]) => ["documents", -1, [path], lines]),
  };
}

function* targetsIn(line: string): Generator<string> {
  for (const [, code = ""] of line.matchAll(INLINE_CODE)) {
    const path = PATH.exec(code.trim())?.[1];
    if (path) yield path;
  }
  for (const [, bracketed, plain, reference] of line.replace(INLINE_CODE, "").matchAll(LINK)) {
    const address = bracketed ?? plain ?? reference ?? "";
    if (/^([a-z][\w+.-]*:|\/\/|#)/i.test(address)) continue;
    yield querystring.unescape(address.replace(/[?#].*/, ""));
  }
}
