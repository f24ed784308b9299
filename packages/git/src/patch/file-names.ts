import { posix } from "node:path";

/** Above every system's path limit, twice and escaped. It bounds the search for the split. */
const MAX_HEADER_LENGTH = 20_000;

export const NO_FILE = "/dev/null";

export function withoutFirstFolder(path: string): string {
  return path.slice(path.indexOf("/") + 1);
}

/** The one path of a `diff --git a/x b/x` line, whatever prefixes it has, or none. */
export function pathOfGitHeader(names: string): string | undefined {
  if (names.length > MAX_HEADER_LENGTH) return undefined;
  for (const { index } of names.matchAll(/ /g)) {
    const path = sharedPath(unquote(names.slice(0, index)), unquote(names.slice(index + 1)));
    if (path) return path;
  }
  return undefined;
}

/** The path that two names share, when they are equal or differ in their first folder alone. */
function sharedPath(oldName: string, newName: string): string | undefined {
  if (oldName === newName) return newName;
  if (!oldName.includes("/") || !newName.includes("/")) return undefined;
  const path = withoutFirstFolder(newName);
  return withoutFirstFolder(oldName) === path ? path : undefined;
}

/** Splits what follows `--- ` or `+++ ` into the name and the timestamp or label after it. */
export function readNameLine(line: string): { name: string; label: string } {
  const text = line.slice(4);
  const quoted = readQuoted(text);
  if (quoted) return { name: quoted.path, label: quoted.rest.trim() };
  const cut = text.search(/\t| \d{4}-\d\d-\d\d \d\d:\d\d:\d\d/);
  // Git ends a name that holds spaces with a tab, so bare trailing ones were added by an editor.
  return cut < 0
    ? { name: text.trimEnd(), label: "" }
    : { name: text.slice(0, cut).trimEnd(), label: text.slice(cut).trim() };
}

/** The path that a pair of names stands for, as `patch` would choose it. */
export function pathOfNames(oldName: string, newName: string): string {
  const [from = "", to = ""] = [oldName, newName].map((name) => name.replace(/^\.\//, ""));
  if (to === NO_FILE) return from.replace(/^a\//, "");
  if (from === NO_FILE) return to.replace(/^b\//, "");
  if (from.startsWith("a/") && to.startsWith("b/")) return withoutFirstFolder(to);
  if (to === "-" || to === `${from}.new`) return from;
  return sharedPath(from, to) ?? to;
}

/** A patch may name any path at all; a report's paths are relative and never lead upward. */
export function toRelativePath(path: string): string {
  return posix.normalize(`/${path}`).slice(1);
}

const ESCAPES: Record<string, string> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** Reads the C-quoted name that `text` starts with, as git and GNU diff write one. */
export function readQuoted(text: string): { path: string; rest: string } | undefined {
  const quoted = /^"((?:[^"\\]|\\.)*)"/s.exec(text);
  if (!quoted) return undefined;
  // Octal escapes stand for bytes, and several of them make one character.
  const bytes = Buffer.from(quoted[1] ?? "")
    .toString("latin1")
    .replace(/\\(?:([0-7]{1,3})|(.))/gs, (_, octal: string | undefined, letter: string) =>
      octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[letter] ?? letter),
    );
  return { path: Buffer.from(bytes, "latin1").toString(), rest: text.slice(quoted[0].length) };
}

export function unquote(text: string): string {
  return readQuoted(text)?.path ?? text;
}
