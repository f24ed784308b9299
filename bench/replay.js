// Replays commits with one file forgotten.
// Usage: node bench/replay.js FOLDER libraries|applications [SETS OR IDS, with commas]
// FOLDER holds a clone of each repository.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { openRepo, runCleanUps, scratchFolder } from "../testing/src/index.js";
import { findingsOf, isReal, told } from "./commits.js";

const TOLERANCE = 2;
const SUITES = {
  libraries: { rules: ["broken-reference"], minFound: 0.95 },
  applications: { rules: ["broken-reference", "leftover-name"], minFound: 0.8 },
};
/** The share of whole commits on which a `leftover-name` may be false. */
const MAX_LEFTOVERS = 0.05;

const [, , clonesFolder, suite, only] = process.argv;
const { rules, minFound } = SUITES[suite];
const casesFolder = join(import.meta.dirname, "cases", suite);
const wanted = only?.split(",");
const cases = readdirSync(casesFolder)
  .filter((name) => name.endsWith(".jsonl"))
  .flatMap((name) =>
    readFileSync(join(casesFolder, name), "utf8")
      .trim()
      .split("\n")
      .map((line) => ({ set: basename(name, ".jsonl"), ...JSON.parse(line) })),
  )
  .filter(({ set, id }) => !wanted || wanted.includes(set) || wanted.includes(id));

const clones = new Map();
function cloneOf(name) {
  if (!clones.has(name)) {
    const source = openRepo(resolve(clonesFolder, basename(name)));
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

/** A finding of one name lists its other places as evidence. */
const placesOf = (finding) => (suite === "libraries" ? [finding] : [finding, ...finding.evidence]);

const groups = {};
const all = [];
const alarms = { "broken-reference": 0, "leftover-name": 0 };
for (const each of cases) {
  const repo = cloneOf(each.repo);
  const forgetful = await findingsOf(repo.root, forget(repo, each));
  const isFound = forgetful.findings
    .filter(({ rule }) => rules.includes(rule))
    .flatMap(placesOf)
    .some(({ file, line }) =>
      each.expected.some((at) => at.file === file && Math.abs(at.line - line) <= TOLERANCE),
    );
  all.push(isFound);
  for (const part of ["all", `kind ${each.kind}`, `language ${each.language}`]) {
    const group = `${each.set}, ${part}`;
    groups[group] = [...(groups[group] ?? []), isFound];
  }
  if (!isFound) console.log(`missed ${each.id}: ${each.kind} in ${each.forgotten}`);

  const { findings } = await findingsOf(repo.root, each.commit);
  const onWhole = findings.filter(({ rule }) => rule in alarms);
  for (const rule of new Set(onWhole.filter((it) => !isReal(each.commit, it)).map((it) => it.rule)))
    alarms[rule]++;
  for (const finding of onWhole)
    console.log(`on the whole of ${each.id}: ${told(each.commit, finding)}`);
}
for (const [group, results] of Object.entries(groups).sort())
  console.log(`${group}: ${results.filter(Boolean).length} of ${results.length}`);
const share = all.filter(Boolean).length / all.length;
const isMet =
  share >= minFound &&
  alarms["broken-reference"] === 0 &&
  alarms["leftover-name"] <= MAX_LEFTOVERS * all.length;
console.log(
  `${isMet ? "met   " : "MISSED"} found ${Math.round(100 * share)}% (at least ${100 * minFound}). Of ${all.length} whole commits, ${alarms["broken-reference"]} have a false broken reference (none) and ${alarms["leftover-name"]} a false leftover name (at most 5%)`,
);
process.exitCode = Number(!isMet);
await runCleanUps();
