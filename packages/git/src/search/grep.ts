import { globsOf } from "../plumbing/listing.js";
import type { Repository } from "../plumbing/open-repository.js";
import { streamGit } from "../plumbing/run-git.js";

/** Where git reads a file: a commit, the index, or the disk, for a tracked or an untracked file. */
export type Source = string | "index" | "worktree" | "untracked";

export interface Query {
  /** In bytes, as `toLatin1` gives them. */
  texts: readonly string[];
  /** Lets git leave out the lines where a text is only part of a word. */
  wholeWords?: boolean;
  /** With none, every text file is searched. */
  extensions: readonly string[];
  /** Collects the files that could not be searched. */
  unreadable: Set<string>;
  signal?: AbortSignal;
}

export interface Line {
  path: string;
  line: number;
  /** One character for each byte. */
  text: string;
}

/** `--text`, because an attribute can make git take source code for binary. */
const FLAGS = ["-z", "-n", "--text", "--no-column", "--no-color", "--no-recurse-submodules"];
const SOURCE_FLAGS: Record<string, string[]> = {
  index: ["--cached"],
  worktree: [],
  untracked: ["--untracked"],
};
const ROW = /([^\0]+)\0(\d+)\0([^\n]*)\n/gy;
/** Git still exits as if all were well. */
const UNREADABLE = /^error: (?:'(.+)': (?:unable to read|short read)|failed to stat '(.+)': )/gm;

/** It runs to the end of the word, so that it also matches under `--word-regexp`. */
const UTF16_BOM = "^(\xff\xfe|\xfe\xff)[0-9A-Z_a-z]*";
export const startsUtf16 = ({ line, text }: Line) =>
  line === 1 && /^(\xff\xfe|\xfe\xff)/.test(text);

const MAX_FIXED_TEXTS = 6;
/** Windows allows a command line of 32,767 characters. */
const MAX_PATHSPEC_CHARS = 24_000;

export const toLatin1 = (text: string) => Buffer.from(text).toString("latin1");
export const fromLatin1 = (bytes: string) => Buffer.from(bytes, "latin1").toString();

/** An expression that means the same to git and to JavaScript, which takes the first that matches. */
export const alternation = (texts: readonly string[]) =>
  texts
    .toSorted((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.[*+?(){|]/g, "\\$&"))
    .join("|");

/** Whether git can be given these files by name. Otherwise it reads all with the same extensions. */
export const canName = (paths: readonly string[]) =>
  paths.reduce((length, path) => length + path.length + 1, 0) <= MAX_PATHSPEC_CHARS;

/**
 * Yields, in batches, the lines of `paths` that hold one of the texts, and the first line of each
 * UTF-16 file, in which git finds nothing else. Leaving the loop stops git.
 */
export async function* grep(
  repository: Repository,
  source: Source,
  paths: readonly string[],
  { texts, wholeWords, extensions, unreadable, signal }: Query,
): AsyncGenerator<Line[]> {
  if (paths.length === 0) return;
  const wanted = new Set(paths);
  // A wildcard stands in for whatever git would interpret or normalise. The rows are filtered anyway.
  const pathspecs = canName(paths)
    ? paths.map((path) => path.replace(/[^\w./-]+/g, "*"))
    : globsOf(extensions);
  // Fixed strings take a quick pass each, and one POSIX expression a slow pass for all.
  const isFew = texts.length <= MAX_FIXED_TEXTS && texts.every(({ length }) => length > 3);
  const patterns = isFew
    ? [...texts, "\xff\xfe", "\xfe\xff"]
    : [`${alternation(texts)}|${UTF16_BOM}`];
  const input = Buffer.from(`${patterns.join("\n")}\n`, "latin1");
  const form = [...FLAGS, "--full-name", isFew ? "-F" : wholeWords ? "-wE" : "-E", "-f", "-"];
  const args = ["grep", ...form, ...(SOURCE_FLAGS[source] ?? [source]), "--", ...pathspecs];
  const prefix = source in SOURCE_FLAGS ? 0 : source.length + 1;
  function onStderr(text: string): void {
    for (const [, blob, file = ""] of text.matchAll(UNREADABLE)) {
      const path = (blob ?? file).slice(prefix);
      if (wanted.has(path)) unreadable.add(path);
    }
  }

  const options = { input, locale: "C", allowExit: [1], onStderr, signal };
  let pending = "";
  let last = { name: "", path: "" };
  for await (const chunk of streamGit(repository, args, options)) {
    pending += chunk.toString("latin1");
    if (!chunk.includes("\n")) continue;
    const lines: Line[] = [];
    let end = 0;
    for (const [row, name = "", line, text = ""] of pending.matchAll(ROW)) {
      end += row.length;
      if (name !== last.name) last = { name, path: fromLatin1(name.slice(prefix)) };
      if (wanted.has(last.path)) lines.push({ path: last.path, line: Number(line), text });
    }
    pending = pending.slice(end);
    yield lines;
  }
}
