import { join } from "node:path";
import { replaceFile } from "@codelens/tools/workspace";
import { toCaseFile } from "./cases/case.js";
import { idOf } from "./cases/martian.js";
import type { ReviewArm, ReviewEvaluationOptions } from "./run/options.js";
import type { Plan } from "./run/plan.js";
import type { Outcome } from "./run/review-case.js";
import { loadOutcome } from "./run/review-case.js";
import { loadPinned } from "./run/sources.js";
import { save } from "./run/store.js";
import { toJudgeInput } from "./scoring/judge-input.js";
import type { ReviewResults } from "./scoring/results.js";
import { scoreArms } from "./scoring/score-arms.js";
import { toReviewSummary } from "./scoring/summary.js";

/** Scores what the folder holds, whichever run put it there. */
export async function writeResults(
  folder: string,
  { set, cases, arms, golden, identity }: Plan,
  { tolerance, seed }: ReviewEvaluationOptions,
  ending: Pick<ReviewResults, "paid" | "stopped">,
): Promise<ReviewResults> {
  const outcomes = new Map<ReviewArm, Outcome[]>(arms.map((arm) => [arm, []]));
  for (const [arm, list] of outcomes)
    for (const each of cases) list.push(await loadOutcome(folder, each, arm));
  const scored = scoreArms(cases, outcomes, { tolerance, seed });
  const results: ReviewResults = {
    version: 1,
    complete: scored.every(({ complete }) => complete === cases.length),
    ...ending,
    source: set.source,
    identity,
    tolerance,
    seed,
    pullRequests: {},
    arms: scored,
    folder,
  };

  const pinnedCases = [];
  for (const each of set.cases) {
    const pinned = each.pullRequest ? await loadPinned(folder, each) : undefined;
    if (pinned) results.pullRequests[each.id] = pinned;
    const commits = pinned && { pullRequest: undefined, base: pinned.base, head: pinned.head };
    pinnedCases.push({ ...each, ...commits });
  }
  await replaceFile(join(folder, "pinned-cases.json"), toCaseFile({ ...set, cases: pinnedCases }));

  if (golden) {
    const ids = new Set(golden.map(idOf));
    const reviews = scored.map(
      (arm) => arm.cases.filter(({ id, status }) => ids.has(id) && status === "complete").length,
    );
    const home = join(folder, "martian");
    await save(join(home, "results", "benchmark_data.json"), toJudgeInput(golden, scored));
    results.judge = { folder: home, pullRequests: ids.size, fewestReviews: Math.min(...reviews) };
  }
  await save(join(folder, "results.json"), results);
  await replaceFile(join(folder, "report.md"), toReviewSummary(results));
  return results;
}
