import type { CaptureRequest } from "../capture-request.js";
import type { Change, ChangedFile } from "../change.js";
import { toBytes, toContent } from "../files/content.js";
import { concerns, enclosingRepository, type NamedFile, toRepositoryPath } from "../files/paths.js";
import { withCounts } from "../patch/hunks.js";
import { checkoutReader, checkoutTextReader } from "./checkout-reader.js";
import { resolveComparison } from "./comparison.js";
import { type DiffRun, diffFiles, diffPaths } from "./diff.js";
import { changedElsewhere } from "./elsewhere.js";
import { readIndexMarks } from "./index-marks.js";
import { withoutMerged } from "./merge-in-progress.js";
import { objectReader } from "./objects.js";
import { warnOfOverlookedEdits } from "./overlooked-edits.js";
import type { Repository } from "./repository.js";
import { treeSearch } from "./search-change.js";
import { settleBinaries } from "./settle-binaries.js";
import { editedSubmodules } from "./submodules.js";
import { diffWorktree } from "./worktree-diff.js";

export async function captureWithGit(
  repository: Repository,
  { selector, cwd, paths, signal }: CaptureRequest,
): Promise<Change> {
  const prefixes = paths.map((typed) => toRepositoryPath(repository.cwd, cwd, typed));
  const widened = prefixes.map((prefix) => enclosingRepository(repository.cwd, prefix));
  const pathspecs = widened.map((prefix) => `:(literal)${prefix || "."}`);
  const isWanted = (file: NamedFile) =>
    prefixes.length === 0 || prefixes.some((prefix) => concerns(file, prefix));
  const comparison = await resolveComparison(repository, selector, signal);
  const { from, to, ...identity } = comparison;
  const run = { comparison, pathspecs, signal };
  const [diffed, marks] = await Promise.all([
    diff(repository, run),
    to === "worktree" ? readIndexMarks(repository, signal) : undefined,
  ]);
  const isWidened = widened.some((prefix, index) => prefix !== prefixes[index]);
  const all = isWidened ? diffed.filter(isWanted) : diffed;
  if (marks) {
    const listed = new Set(all.map(({ path }) => path));
    const unmoved = marks.submodules.filter(
      (path) => !listed.has(path) && isWanted({ path, kind: "submodule" }),
    );
    const [submodules, warnings] = await Promise.all([
      editedSubmodules(repository, unmoved, signal),
      warnOfOverlookedEdits(repository, marks, (path) => isWanted({ path }), signal),
    ]);
    all.push(...submodules);
    identity.warnings.push(...warnings);
  }
  const files =
    selector.skipMerged && to === "index" ? await withoutMerged(repository, run, all) : all;
  const isNarrowed = files.length < all.length;
  if (isNarrowed) identity.description += ", apart from the files that the merge brings in";
  files.sort((a, b) => (a.path < b.path ? -1 : 1));
  const elsewhere =
    paths.length > 0 || isNarrowed
      ? await changedElsewhere(repository, { comparison, signal }, files)
      : undefined;
  const newSide = { side: to, files, isNarrowed: elsewhere !== undefined, marks };
  const readers = {
    old: objectReader(repository, from, toContent),
    new: marks ? checkoutTextReader(repository, marks) : objectReader(repository, to, toContent),
  };
  const change: Change = {
    ...identity,
    root: repository.root,
    files,
    ...(elsewhere && { elsewhere }),
    tree: treeSearch(repository, newSide, readers.new),
    read: (side, wanted, readSignal) => readers[side](wanted, readSignal),
    readBytes: marks
      ? checkoutReader(repository, marks, toBytes)
      : objectReader(repository, to, toBytes),
  };
  await settleBinaries(change, signal);
  return change;
}

async function diff(repository: Repository, run: DiffRun): Promise<ChangedFile[]> {
  const { to } = run.comparison;
  if (to === "worktree") return diffWorktree(repository, run);
  if (to !== "index") return diffFiles(repository, run);
  const [files, unmerged] = await Promise.all([
    diffFiles(repository, run),
    diffPaths(repository, run, "U"),
  ]);
  const failure = "it has an unresolved merge conflict; resolve it and stage the file";
  for (const path of unmerged) {
    files.push({ path, status: "modified", kind: "text", ...withCounts([]), failure });
  }
  return files;
}
