import { readdir } from "node:fs/promises";
import { join, relative } from "node:path";
import { listSome } from "@codelens/findings";
import { type Change, captureChange, InputError, type Selector } from "@codelens/git";
import { describeRepository, findRepositoryRoot } from "@codelens/git/repository";
import { loadRepositorySettings } from "../../review/repository-settings.js";

export interface PendingChange extends Awaited<ReturnType<typeof loadRepositorySettings>> {
  name: string;
  /** The repository's branch and all its pending files, for the model. */
  state: string;
  change: Change;
}

/** Each selector's change in every repository at, around or below `starts`. One that fails does not stop the rest. */
export async function collectPending(
  starts: string[],
  depth: number,
  selectors: Selector[],
  signal?: AbortSignal,
) {
  const folders = new Set(starts.filter((start) => findRepositoryRoot(start)));
  for (const start of starts) {
    for (const nested of await findRepositories(start, depth, signal)) folders.add(nested);
  }
  const pending: PendingChange[] = [];
  const problems: string[] = [];
  const notes: string[] = [];
  for (const each of folders) {
    const name = relative(starts[0] ?? "", each).replaceAll("\\", "/") || ".";
    try {
      const changes = await changesIn(each, selectors, signal);
      const filled = changes.filter(({ files }) => files.length > 0);
      pending.push(...(await toPending(each, name, filled, signal)));
      // An empty change gets no report, and may still warn of edits that git hides.
      for (const { files, description, warnings } of changes)
        if (files.length === 0)
          notes.push(...warnings.map((text) => `Repository ${name}, ${description}: ${text}`));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(`Repository ${name} was not reviewed. ${error.message}`);
    }
  }
  return { repositories: folders.size, pending, problems, notes };
}

async function changesIn(folder: string, selectors: Selector[], signal?: AbortSignal) {
  const paths = findRepositoryRoot(folder) === folder ? [] : ["."];
  const changes = await Promise.all(
    selectors.map((selector) => captureChange(folder, { ...selector, paths, signal })),
  );
  // A nested repository is reviewed as itself.
  for (const change of changes)
    change.files = change.files.filter(
      ({ kind, status }) => kind !== "submodule" || status !== "added",
    );
  return changes;
}

async function toPending(folder: string, name: string, filled: Change[], signal?: AbortSignal) {
  if (filled.length === 0) return [];
  const { branch = "a detached HEAD", ahead, behind } = await describeRepository(folder, signal);
  const state = [
    `Repository ${name}, on ${branch}${ahead === undefined ? "" : `, ${ahead} ahead of and ${behind} behind its upstream`}.`,
    ...filled.map(({ description, files }) => {
      const paths = files.map(({ path }) => path);
      return `In ${description}: ${listSome(paths, 100)}.`;
    }),
  ].join("\n");
  return Promise.all(
    filled.map(async (change) => ({
      name,
      state,
      change,
      ...(await loadRepositorySettings(folder, change, { signal })),
    })),
  );
}

const SKIPPED_FOLDERS = /^(\.|(node_modules|__pycache__|venv|env|build|dist|target)$)/;

/** The work trees at and below `folder`, linked ones and submodules included. It follows no symlink. */
async function findRepositories(
  folder: string,
  depth: number,
  signal?: AbortSignal,
): Promise<string[]> {
  signal?.throwIfAborted();
  const children = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const found = children.some(({ name }) => name === ".git") ? [folder] : [];
  for (const child of depth > 0 ? children : []) {
    if (!child.isDirectory() || SKIPPED_FOLDERS.test(child.name)) continue;
    found.push(...(await findRepositories(join(folder, child.name), depth - 1, signal)));
  }
  return found.sort();
}
