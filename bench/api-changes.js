// Lists the public API changes in a repository, for a person to read. Usage: node bench/api-changes.js CHECKOUT COUNT|RANGE…
import { findingsOf, lastCommits } from "./commits.js";

const [root, ...wanted] = process.argv.slice(2);
const commits = wanted.flatMap((each) => (/^\d+$/.test(each) ? lastCommits(root, each) : each));
let reported = 0;
for (const commit of commits) {
  const { findings: all, warnings } = await findingsOf(root, commit);
  const findings = all.filter(({ rule }) => rule === "api-change");
  const label = commit.includes("..") ? commit : commit.slice(0, 10);
  reported += Number(findings.length > 0);
  for (const { file, line, title, explanation } of findings)
    console.log(`${label} ${file}:${line} ${title}. ${explanation}`);
  for (const warning of warnings) console.log(`${label} Warning: ${warning}`);
}
console.log(`${reported} of ${commits.length} changes of ${root} narrow a public API`);
