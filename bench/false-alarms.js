// Lists the broken references in a repository's last commits. Usage: node bench/false-alarms.js CHECKOUT COUNT
import { basename } from "node:path";
import { findingsOf, lastCommits } from "./commits.js";
import { record } from "./measure.js";

/** Model-labelled: each was read against its code, and leaves the use broken. Any other counts as false. */
const REAL = new Set([
  "4931c38233", // sympy
  "16b8b8cda0", // restic
  "8d17896080", // cli
]);

const [root, count = "300"] = process.argv.slice(2);
const commits = lastCommits(root, count);
let reported = 0;
let alarms = 0;
let warned = 0;
let unread = 0;
for (const commit of commits) {
  const outcome = await findingsOf("broken-reference", root, commit).catch((error) => {
    // A partial clone lacks some files.
    if (error.code !== "git-failed") throw error;
    unread++;
  });
  const { findings: references = [], warnings = [] } = outcome ?? {};
  warned += Number(warnings.length > 0);
  reported += Number(references.length > 0);
  alarms += Number(references.length > 0 && !REAL.has(commit.slice(0, 10)));
  for (const { file, line, title, explanation } of references.slice(0, 3))
    console.log(`${commit.slice(0, 10)} ${file}:${line} ${title}. ${explanation}`);
}
const read = commits.length - unread;
record(
  `false alarms in 200 commits of ${basename(root)}`,
  (200 * alarms) / read,
  1,
  `${reported} of ${read} have a broken reference, and ${warned} a warning`,
);
