import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { join, posix } from "node:path";
import type { Change } from "@codelens/git";
import { readAttributes, worktreeAttributes } from "@codelens/git/files";
import { findRepositoryRoot, isUnlocked } from "@codelens/git/repository";
import { pathBelow } from "../workspace/paths.js";

/** The workspace root that has the most of a patch's files, or else the first. */
export function rootOfPatch({ files }: Change, roots: readonly string[]): string | undefined {
  if (roots.length < 2) return roots[0];
  const counts = roots.map(
    (root) => files.filter(({ path }) => existsSync(join(root, path))).length,
  );
  return roots[counts.indexOf(Math.max(...counts))];
}

/**
 * Gives a patch's files the filters that they have in the work tree at `folder`: `git diff` prints
 * an encrypted file as plain text. A patch that is not trusted cannot hide files by its own rules.
 */
export async function addFilters(
  change: Change,
  folder: string,
  { untrusted, signal }: { untrusted?: boolean; signal?: AbortSignal } = {},
): Promise<void> {
  const root = findRepositoryRoot(folder) ?? (await realpath(folder));
  const distrustsAttributes = untrusted && !(await isUnlocked(root, signal));
  const touched = new Set(distrustsAttributes ? change.files.map(({ path }) => path) : []);
  const worktree = worktreeAttributes(root);
  const read: typeof worktree.read = (paths) =>
    worktree.read(
      paths.filter((path) => !touched.has(path)),
      signal,
    );
  // With `git diff --relative` or plain `diff`, paths start at the current folder.
  for (const prefix of new Set(["", pathBelow(root, await realpath(folder)) ?? ""])) {
    const place = (path: string) => posix.join(prefix, path);
    const paths = change.files.flatMap(({ path, oldPath = path }) => [path, oldPath].map(place));
    const attributesOf = await readAttributes({ root, read }, paths, { signal });
    for (const file of change.files) {
      const { filter, originalFilter } =
        attributesOf({ path: place(file.path), oldPath: file.oldPath && place(file.oldPath) }) ??
        {};
      if (filter) file.attributes = { filter, ...file.attributes };
      if (originalFilter) file.attributes = { originalFilter, ...file.attributes };
    }
  }
}
