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

/** One rule's findings in a review with no model and the default limits, and what that review warns of. */
export async function findingsOf(rule, root, commit) {
  const { findings, gaps, warnings } = await reviewRepository(root, { commit });
  return {
    findings: findings.filter((finding) => finding.rule === rule),
    warnings: [...gaps.map(({ reason }) => reason), ...warnings],
  };
}
