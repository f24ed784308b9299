import { type Change, type ChangedFile, captureChange } from "@codelens/git";
import { worktreeStatus } from "@codelens/git/repository";
import type { Definition } from "../../../facts/facts.js";
import { isCode } from "../file-graph.js";
import { type Target, toTarget } from "../targets.js";
import type { View } from "../view.js";

type Range = {
  oldStart: number;
  oldCount: number;
  newStart: number;
  newCount: number;
};

export interface FileChange {
  path: string;
  oldPath?: string;
  status: ChangedFile["status"] | "untracked" | "conflict";
  ranges: Range[];
  issue?: string;
}

export interface Changes {
  base: string;
  baseSha: string | null;
  files: FileChange[];
  change: Change;
}

/** How the disk differs from `base` itself, untracked files included. With no `base`, there is no commit yet. */
export async function readChanges(
  root: string,
  base: string | undefined,
  signal?: AbortSignal,
): Promise<Changes> {
  const [change, states] = await Promise.all([
    captureChange(root, { base, exactBase: true, signal }),
    worktreeStatus(root, signal),
  ]);
  const files = change.files.map((file): FileChange => {
    const { path, oldPath, kind, failure } = file;
    const state = states.get(path);
    const status =
      state === "conflict" || (state === "untracked" && file.status === "added")
        ? state
        : file.status;
    const issue = failure ? "unreadable" : kind === "text" ? undefined : kind;
    return {
      path,
      ...(oldPath && { oldPath }),
      status,
      ranges: rangesOf(file),
      ...(issue && { issue }),
    };
  });
  return { base: base ?? "HEAD", baseSha: change.base ?? null, files, change };
}

/** As in `git diff -U0`: an empty side starts at the line before it. */
function rangesOf({ hunks }: ChangedFile): Range[] {
  const ranges: Range[] = [];
  for (const { lines } of hunks) {
    let open: Range | undefined;
    for (const { kind, oldLine, newLine } of lines) {
      if (kind === "context") open = undefined;
      else {
        open ??= { oldStart: oldLine, oldCount: 0, newStart: newLine, newCount: 0 };
        if (ranges.at(-1) !== open) ranges.push(open);
        open[kind === "added" ? "newCount" : "oldCount"]++;
      }
    }
  }
  return ranges.map((range) => ({
    ...range,
    oldStart: Math.max(0, range.oldStart - Number(range.oldCount === 0)),
    newStart: Math.max(0, range.newStart - Number(range.newCount === 0)),
  }));
}

type ChangedTarget = Target & { reason: "changed-lines" | "file-fallback" };

/** The symbols that a file's change touches, and why that list may be incomplete. */
export function changedTargets(
  view: View,
  file: FileChange,
  isStale: boolean,
): { targets: ChangedTarget[]; gaps: { path: string; reason: string }[] } {
  const { path, status, ranges, issue } = file;
  const row = view.files.get(path);
  const blocker =
    (status === "deleted" && "historical-impact-unavailable") ||
    (status === "conflict" && "unmerged-file") ||
    ((issue === "binary" || row?.skipped === "binary") && "binary") ||
    (row?.skipped === "too-large" && "oversized") ||
    (isStale && "stale-index") ||
    (!row?.blob && "not-indexed");
  if (blocker) return { targets: [], gaps: [{ path, reason: blocker }] };

  const definitions = view
    .definitions(path)
    .filter(({ isLocal, kind }) => !isLocal && kind !== "namespace");
  const lines = view.lines(path);
  const touched = new Map<string, Definition>();
  let [isOutside, removesCode] = [ranges.length === 0, status === "renamed"];
  const innermost = innermostByLine(definitions, lines.length);
  for (const range of ranges) {
    const found = definitionsAt(range, innermost, lines);
    for (const definition of found) if (definition) touched.set(definition.qualified, definition);
    isOutside ||= found.includes(undefined);
    const { oldCount, newStart, newCount } = range;
    const isHeading = (each?: Definition) =>
      !each || (each.startLine >= newStart && each.startLine < newStart + newCount);
    removesCode ||= oldCount > newCount || (oldCount > 0 && found.some(isHeading));
  }
  const targets: ChangedTarget[] = [...touched.values()].map((definition) => ({
    ...toTarget(path, definition),
    reason: "changed-lines",
  }));
  const needsFile = targets.length === 0 || (isOutside && status === "modified");
  if (needsFile) targets.push({ path, reason: "file-fallback" });
  const gaps = [removesCode && "historical-impact-unavailable", needsFile && "file-level-context"];
  return {
    targets,
    gaps: gaps.flatMap((reason) => (reason && isCode(path) ? { path, reason } : [])),
  };
}

function innermostByLine(definitions: Definition[], lineCount: number): (Definition | undefined)[] {
  const byLine = new Array<Definition | undefined>(lineCount + 2).fill(undefined);
  // Outer definitions come first, so inner ones overwrite them.
  for (const definition of definitions) {
    const isAssignedInMethod =
      definition.kind === "field" && byLine[definition.startLine]?.kind === "method";
    if (!isAssignedInMethod) byLine.fill(definition, definition.startLine, definition.endLine + 1);
  }
  return byLine;
}

/** `undefined` stands for code outside any definition. */
function definitionsAt(
  { newStart, newCount }: Range,
  innermost: (Definition | undefined)[],
  lines: string[],
) {
  if (newCount === 0) {
    const [above, below] = [innermost[newStart], innermost[newStart + 1]];
    const isInside = above && (above === below || above.endLine > newStart);
    return [isInside ? above : below && below.startLine <= newStart ? below : undefined];
  }
  const rows = Array.from({ length: newCount }, (_, offset) => newStart + offset);
  return [...new Set(rows.filter((row) => lines[row - 1]?.trim()).map((row) => innermost[row]))];
}
