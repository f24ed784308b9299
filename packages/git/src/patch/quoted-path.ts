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
