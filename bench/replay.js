// Replays commits with one file forgotten.
// Usage: node bench/replay.js FOLDER libraries|applications [SETS OR IDS, with commas]
// FOLDER holds a clone of each repository.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { openRepo, runCleanUps, scratchFolder } from "../testing/src/index.js";
import { findingsOf, isReal, told } from "./commits.js";
import { record } from "./measure.js";

const TOLERANCE = 2;
const SUITES = {
  libraries: { rules: ["broken-reference"], minFound: { all: 0.95 } },
  applications: {
    rules: ["broken-reference", "leftover-name"],
    minFound: { tuned: 0.8, practice: 0.7, unseen: 0.7 },
  },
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
for (const [set, least] of Object.entries(minFound)) {
  const results = set === "all" ? all : groups[`${set}, all`];
  const missed = results?.filter((isFound) => !isFound).length;
  if (results)
    record(
      `per cent missed of ${set}`,
      (100 * missed) / results.length,
      Math.round(100 * (1 - least)),
      `${missed} of ${results.length}`,
    );
}
const whole = `of ${all.length} whole commits`;
record("false broken references", alarms["broken-reference"], 0, whole);
record(
  "false leftover names",
  alarms["leftover-name"],
  Math.floor(MAX_LEFTOVERS * all.length),
  whole,
);
await runCleanUps();
