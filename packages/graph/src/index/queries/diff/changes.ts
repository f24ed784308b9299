import { type Change, type ChangedFile, captureChange } from "@codelens/git";
import { worktreeStatus } from "@codelens/git/repository";

export interface Range {
  oldStart: number;
  oldCount: number;
  newStart: number;
  newCount: number;
}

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
