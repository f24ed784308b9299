import { readFileSync } from "node:fs";
import { join } from "node:path";
import { reviewRepository } from "../packages/tools/dist/index.js";
import { openRepo } from "../testing/src/index.js";

/** The newest first, without merges. With `paths`, only those that add or edit a file among them. */
export const lastCommits = (root, count, ...paths) =>
  openRepo(root)
    .git("log", "--no-merges", `--max-count=${count}`, "--format=%H", ...changing(paths))
    .trim()
    .split("\n");

const changing = (paths) =>
  paths.length > 0 ? ["--full-history", "--no-renames", "--diff-filter=AM", "--", ...paths] : [];

/** The graph's findings in a review with no model and the default limits, and what that review warns of. */
export async function findingsOf(root, commit) {
  const { findings, gaps, warnings } = await reviewRepository(root, { commit });
  return {
    findings: findings.filter(({ source }) => source === "graph"),
    warnings: [...gaps.map(({ reason }) => reason), ...warnings],
  };
}

/** Model-labelled: each was read against its code, and is right. Any other finding counts as false. */
const REAL = JSON.parse(
  readFileSync(join(import.meta.dirname, "cases/real-findings.json"), "utf8"),
);

export const isReal = (commit, { rule, file }) => `${commit.slice(0, 10)} ${rule} ${file}` in REAL;

export const told = (commit, finding) =>
  `${isReal(commit, finding) ? "real " : "FALSE"} ${commit.slice(0, 10)} ${finding.rule} ${finding.file}:${finding.line} ${finding.title}. ${finding.explanation}`;
