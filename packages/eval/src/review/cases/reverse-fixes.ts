import { resolve } from "node:path";
import { count } from "@codelens/findings";
import { captureChange, InputError } from "@codelens/git";
import { originOf, readCommits } from "@codelens/git/repository";
import type { Host } from "../../io/host.js";
import { shuffled } from "../../statistics/shuffle.js";
import { type Case, type CaseSet, isAddress, nameOf } from "./case.js";
import { fixedFiles, placesBeforeFix } from "./fix-commit.js";

interface CaseOptions extends Omit<Host, "env"> {
  /** The most fixes to take from each repository. */
  fixes: number;
  /** How many of the newest commits to look through. */
  commits: number;
  /** The most added and removed lines of source that a fix may have. */
  maxLines: number;
  seed: number;
}

/** Two cases for each bug fix: its reverse, which has a defect, and the fix, which is taken to have none. */
export async function reverseFixes(folders: string[], options: CaseOptions): Promise<CaseSet> {
  const found = [];
  for (const folder of folders) found.push(...(await casesOf(resolve(folder), options)));
  const cases = [...new Map(found.map((each) => [each.id, each])).values()];
  const { fixes, commits, maxLines, seed } = options;
  if (cases.length === 0) {
    throw new InputError(
      "usage",
      `No commit is a bug fix that comes with a test, changes at most ${count(maxLines, "line")} of source and touches no comment. Raise --commits or --max-lines, or deepen a shallow clone.`,
    );
  }
  const flags = `--fixes ${fixes} --commits ${commits} --max-lines ${maxLines} --seed ${seed}`;
  return { version: 1, source: `Machine-made by codelens eval cases ${flags}`, cases };
}

async function casesOf(folder: string, options: CaseOptions): Promise<Case[]> {
  const { signal } = options;
  // This gives the usual advice for a folder that is no repository, or has no commit.
  const { root = folder } = await captureChange(folder, { commit: "HEAD..HEAD", signal });
  const origin = (await originOf(root))?.replace(/^(https?:\/\/)[^/]*@/i, "$1");
  const repository = origin && isAddress(origin) ? origin : root;
  const commits = await readCommits(root, options.commits, signal);
  const cases: Case[] = [];
  for (const commit of shuffled(commits, options.seed, ({ id }) => id)) {
    if (cases.length === 2 * options.fixes) break;
    const only = fixedFiles(commit);
    if (!only) continue;
    const { files, base: parent } = await captureChange(root, { commit: commit.id, signal });
    const own = files.filter(({ path }) => only.includes(path));
    const places = own.length === only.length && placesBeforeFix(own, options.maxLines);
    if (!places) continue;
    const id = `${nameOf(repository).replace(/[^\w.-]/g, "-")}-${commit.id.slice(0, 8)}`;
    cases.push(
      { id: `${id}-bug`, repository, base: commit.id, head: parent, only, defects: [{ places }] },
      { id: `${id}-fix`, repository, base: parent, head: commit.id, only, defects: [] },
    );
  }
  options.onProgress?.(
    `${nameOf(repository)}: took ${cases.length / 2} of ${count(commits.length, "commit")}`,
  );
  return cases;
}
