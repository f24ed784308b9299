import { realpath } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@codelens/git";
import { worktreeGuard, worktreeReader } from "@codelens/git/files";
import { pathBelow } from "@codelens/git/paths";
import type { Place } from "../worktree/scan.js";

export interface ExpandTarget {
  path?: string;
  handle?: string;
  startLine?: number;
  endLine?: number;
  /** Characters. */
  budget?: number;
}

export interface Passage {
  path: string;
  startLine?: number;
  endLine?: number;
}

export const passageHandle = (path: string, startLine: number, endLine: number) =>
  `src:${startLine}-${endLine}:${path}`;

/** The passage of a handle that holds one. A symbol's id needs the index instead. */
export function parseHandle(handle: string): Passage | undefined {
  if (handle.startsWith("rel:")) return { path: handle.slice("rel:".length) };
  const [, start, end, path] = /^src:([1-9]\d*)-(\d+):(.+)$/s.exec(handle) ?? [];
  return path ? { path, startLine: Number(start), endLine: Number(end) } : undefined;
}

/** Whole lines from disk, as many as fit the budget. */
export async function readPassage(
  { root, exclude, redact }: Place,
  { path, startLine = 1, endLine }: Passage,
  budget = 4000,
) {
  const refuse = (reason: string) => InputError.usage(`Cannot read ${path}: ${reason}.`);
  if (exclude(path)) throw refuse("it is kept out of the index, and is never shown");
  const file = (await worktreeReader(root)([path])).get(path);
  if (!file) throw refuse("there is no such file. Give its path from the repository's root");
  if ("unreadable" in file) throw refuse(file.unreadable);
  // Some file systems take a name in any letter case.
  const real = pathBelow(root, await realpath(join(root, path))) ?? path;
  const withheld = (await worktreeGuard(root, [real]))(real);
  if (withheld) throw refuse(`it is ${withheld}, and is never shown`);
  const lines = redact(file.text.replace(/^\uFEFF/, ""), path)
    .replace(/\r?\n$/, "")
    .split(/\r?\n/);
  if (startLine > lines.length)
    throw refuse(`it has ${lines.length} lines, and startLine is ${startLine}`);
  if (endLine !== undefined && endLine < startLine) throw refuse("endLine is before startLine");

  const asked = lines.slice(startLine - 1, endLine);
  const whole = asked.join("\n");
  const truncated = whole.length > budget;
  const lastBreak = whole.lastIndexOf("\n", budget);
  const content = truncated ? whole.slice(0, lastBreak > 0 ? lastBreak : budget) : whole;
  const given = content.split("\n").length;
  return {
    path,
    startLine,
    endLine: startLine + given - 1,
    content,
    truncated,
    ...(truncated && { omittedLines: asked.length - given }),
    ...(truncated && lastBreak <= 0 && { isLineCut: true }),
    chars: content.length,
  };
}
