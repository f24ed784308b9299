// Lists the graph's findings in a repository's last commits, and counts those that are not known to be real.
// Usage: node bench/false-alarms.js CHECKOUT [COUNT] [RULES, with commas]
import { basename } from "node:path";
import { findingsOf, isReal, lastCommits, told } from "./commits.js";
import { record } from "./measure.js";

const MAX_SHOWN = 5;

const [root, count = "300", rules] = process.argv.slice(2);
const commits = lastCommits(root, count);
const counts = { read: 0, warned: 0, real: 0, false: 0, falseHigh: 0 };
for (const commit of commits) {
  const outcome = await findingsOf(root, commit).catch((error) => {
    // A partial clone lacks some files.
    if (error.code !== "git-failed") throw error;
  });
  if (!outcome) continue;
  const findings = outcome.findings.filter(({ rule }) => !rules || rules.split(",").includes(rule));
  const alarms = findings.filter((finding) => !isReal(commit, finding));
  counts.read++;
  counts.warned += Number(outcome.warnings.length > 0);
  counts.real += Number(alarms.length < findings.length);
  counts.false += Number(alarms.length > 0);
  counts.falseHigh += Number(alarms.some(({ severity }) => severity === "high"));
  // Those that nobody has read yet come first.
  const listed = [...new Set([...alarms, ...findings])].slice(0, MAX_SHOWN);
  for (const finding of listed) console.log(told(commit, finding));
}
const name = basename(root);
const note = `of ${counts.read} commits, ${counts.real} have a real finding and ${counts.warned} a warning`;
record(
  `false high findings in 200 commits of ${name}`,
  (200 * counts.falseHigh) / counts.read,
  1,
  note,
);
record(
  `false or useless findings in 25 commits of ${name}`,
  (25 * counts.false) / counts.read,
  1,
  note,
);
