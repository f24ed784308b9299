// Replays commits with one file forgotten.
// Usage: node bench/replay.js FOLDER [SETS OR IDS, with commas]. FOLDER holds a clone of each repository.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { openRepo, runCleanUps, scratchFolder } from "../testing/src/index.js";
import { findingsOf } from "./commits.js";

const TOLERANCE = 2;
const casesFolder = join(import.meta.dirname, "cases");
const wanted = process.argv[3]?.split(",");
const cases = readdirSync(casesFolder)
  .filter((name) => name.endsWith(".jsonl"))
  .flatMap((name) =>
    readFileSync(join(casesFolder, name), "utf8")
      .trim()
      .split("\n")
      .map((line) => ({ set: basename(name, ".jsonl"), ...JSON.parse(line) })),
  )
  .filter(({ set, id }) => !wanted || wanted.includes(set) || wanted.includes(id));
const broken = async (root, commit) =>
  (await findingsOf("broken-reference", root, commit)).findings;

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

const groups = {};
const all = [];
let falseAlarms = 0;
for (const each of cases) {
  const repo = cloneOf(each.repo);
  const found = await broken(repo.root, forget(repo, each));
  const isFound = found.some(({ file, line }) =>
    each.expected.some((at) => at.file === file && Math.abs(at.line - line) <= TOLERANCE),
  );
  const alarms = await broken(repo.root, each.commit);
  all.push(isFound);
  for (const group of [`${each.set}, all`, `${each.set}, ${each.kind}`])
    groups[group] = [...(groups[group] ?? []), isFound];
  falseAlarms += Number(alarms.length > 0);
  if (!isFound) console.log(`missed ${each.id}: ${each.kind} in ${each.forgotten}`);
  for (const { file, line, title } of alarms)
    console.log(`on the whole of ${each.id}: ${file}:${line} ${title}`);
}
for (const [group, results] of Object.entries(groups).sort())
  console.log(`${group}: ${results.filter(Boolean).length} of ${results.length}`);
const share = all.filter(Boolean).length / all.length;
const isMet = share >= 0.95 && falseAlarms === 0;
console.log(
  `${isMet ? "met   " : "MISSED"} found ${Math.round(100 * share)}% (at least 95), with ${falseAlarms} false alarms (none)`,
);
process.exitCode = Number(!isMet);
await runCleanUps();
