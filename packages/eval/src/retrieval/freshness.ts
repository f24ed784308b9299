import { randomInt } from "node:crypto";
import { copyFile, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { gitVersion, initScratchRepository } from "@codelens/git/repository";
import type { CodeIndex } from "@codelens/graph/indexed";
import { shuffled } from "../statistics/sampling.js";
import { withCorpus } from "./corpus.js";
import type { Run } from "./options.js";

export interface FreshnessCheck {
  name: string;
  pass: boolean;
  /** Of the first query after the change, which has to catch up with it. */
  elapsedMs: number;
}

export const MAX_COPIED_FILES = 500;

const [PROBE, RENAMED] = ["codelens-probe.js", "codelens-probe-renamed.js"];
const [BASE_BRANCH, OTHER_BRANCH] = ["base", "other"];

type Repository = Awaited<ReturnType<typeof initScratchRepository>>;

/** Changes a copy of the files, in a repository that shares nothing with the user's. */
export async function checkFreshness(run: Run, files: string[]) {
  run.onProgress?.("Checking freshness on a temporary copy");
  const root = join(run.scratch, "copy");
  // The repository's ignore rules could hide the probe.
  const plain = files.filter((path) => !/(^|\/)\.git(ignore|attributes)$/.test(path));
  const copied = shuffled(plain, run.options.seed, String).slice(0, MAX_COPIED_FILES);
  await mkdir(root);
  for (const path of copied) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await copyFile(join(run.root, path), join(root, path));
  }
  const hasGit = (await gitVersion()) !== undefined;
  const repository = hasGit
    ? await initScratchRepository(root, BASE_BRANCH, run.signal)
    : undefined;
  if (!hasGit) run.skipped.push({ name: "branch switch", reason: "git is not installed." });
  const copy = { ...run, root, onProgress: undefined };
  const checks = await withCorpus(copy, undefined, ({ index }) => probe(copy, index, repository));
  return { pass: checks.every(({ pass }) => pass), files: copied.length, checks };
}

async function probe({ root, signal }: Run, index: CodeIndex, repository?: Repository) {
  const checks: FreshnessCheck[] = [];
  /** Each word must be found in just the file beside it, or nowhere. */
  async function check(name: string, ...expected: [word: string, path?: string][]) {
    let pass = true;
    let elapsedMs: number | undefined;
    const started = performance.now();
    for (const [query, path] of expected) {
      const { results } = await index.search({ query, snippet: "none" }, { signal });
      elapsedMs ??= Math.round(performance.now() - started);
      pass &&= results.map((each) => each.path).join() === (path ?? "");
    }
    checks.push({ name, pass, elapsedMs: elapsedMs ?? 0 });
  }
  const define = (word: string) => writeFile(join(root, PROBE), `export function ${word}() {}\n`);
  const [added, edited, branched] = [newWord(), newWord(), newWord()];

  await define(added);
  await check("add", [added, PROBE]);
  await define(edited);
  await check("edit", [edited, PROBE], [added]);
  await rename(join(root, PROBE), join(root, RENAMED));
  await check("rename", [edited, RENAMED]);
  await rm(join(root, RENAMED));
  await check("delete", [edited]);
  if (!repository) return checks;

  await repository.startBranch(OTHER_BRANCH);
  await define(branched);
  await repository.commitAll();
  await check("branch switch", [branched, PROBE]);
  await repository.switchTo(BASE_BRANCH);
  await check("switch back", [branched]);
  return checks;
}

/** All have one length, so that an edit does not show in the file's size. */
const newWord = () => String.fromCharCode(...Array.from({ length: 20 }, () => 97 + randomInt(26)));
