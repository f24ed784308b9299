// Replays commits with one file forgotten. Usage: node bench/replay.js FOLDER, which holds a clone of each repository.
import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { captureChange } from "../packages/git/dist/index.js";
import { findBrokenReferences } from "../packages/graph/dist/index.js";
import { openRepo, runCleanUps, scratchFolder } from "../testing/src/index.js";

const TOLERANCE = 2;
const cases = JSON.parse(readFileSync(join(import.meta.dirname, "replay-cases.json"), "utf8"));
const broken = async (root, commit) =>
  (await findBrokenReferences(await captureChange(root, { commit }))).references;

const clones = new Map();
function cloneOf(name) {
  if (!clones.has(name)) {
    const source = openRepo(resolve(process.argv[2], basename(name)));
    const folder = scratchFolder();
    source.git("clone", "--quiet", "--shared", "--no-checkout", source.root, folder);
    clones.set(name, openRepo(folder));
  }
  return clones.get(name);
}

/** The commit with the forgotten files as its parent has them. */
function forget(repo, { commit, forgotten }) {
  repo.git("read-tree", commit);
  repo.git("reset", "--quiet", `${commit}^`, "--", ...forgotten);
  return repo
    .git("commit-tree", repo.git("write-tree").trim(), "-p", `${commit}^`, "-m", "replay")
    .trim();
}

const kinds = {};
let falseAlarms = 0;
for (const each of cases.filter(
  ({ id }) => !process.argv[3] || process.argv[3].split(",").includes(id),
)) {
  const repo = cloneOf(each.repo);
  const found = await broken(repo.root, forget(repo, each));
  const isFound = found.some(({ file, line }) =>
    each.expected.some((at) => at.file === file && Math.abs(at.line - line) <= TOLERANCE),
  );
  const alarms = await broken(repo.root, each.commit);
  kinds[each.kind] = [...(kinds[each.kind] ?? []), isFound];
  falseAlarms += Number(alarms.length > 0);
  if (!isFound) console.log(`missed ${each.id}: ${each.kind} of ${each.symbol}`);
  for (const { file, line, title } of alarms)
    console.log(`on the whole of ${each.id}: ${file}:${line} ${title}`);
}
for (const [kind, results] of Object.entries(kinds))
  console.log(`${kind}: ${results.filter(Boolean).length} of ${results.length}`);
const all = Object.values(kinds).flat();
const share = all.filter(Boolean).length / all.length;
const isMet = share >= 0.95 && falseAlarms === 0;
console.log(
  `${isMet ? "met   " : "MISSED"} found ${Math.round(100 * share)}% (at least 95), with ${falseAlarms} false alarms (none)`,
);
process.exitCode = Number(!isMet);
await runCleanUps();
