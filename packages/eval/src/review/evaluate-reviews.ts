import { realpath } from "node:fs/promises";
import { join, resolve } from "node:path";
import { InputError } from "@codelens/git";
import { findRepositoryRoot, gitVersion } from "@codelens/git/repository";
import { homeFromEnvironment } from "@codelens/tools/settings";
import { replaceFile } from "@codelens/tools/workspace";
import pLimit from "p-limit";
import type { EvalContext } from "../io/context.js";
import { keyOf, prepareFolder, saveJson } from "../io/files.js";
import { toCaseFile } from "./cases/case.js";
import { idOf } from "./cases/martian.js";
import { lockFolder } from "./run/lock-folder.js";
import type { ReviewArm, ReviewEvaluationOptions } from "./run/options.js";
import { type Plan, planRun } from "./run/plan.js";
import { loadOutcome, type Outcome, type ReviewRun, reviewCase } from "./run/review-case.js";
import { caseStager, loadPinned, localCopy } from "./run/sources.js";
import { toJudgeInput } from "./scoring/judge-input.js";
import type { ReviewResults } from "./scoring/results.js";
import { scoreArms } from "./scoring/score-arms.js";
import { toReviewSummary } from "./scoring/summary.js";

/** Reviews each case in each arm, and scores the findings. It resumes from the results in its folder. */
export async function evaluateReviews(
  options: ReviewEvaluationOptions,
  context: EvalContext,
): Promise<ReviewResults> {
  if (!(await gitVersion()))
    throw new InputError(
      "git-missing",
      "git is not installed, and the cases need it. Install git.",
    );
  const plan = await planRun(options, context);
  // The same command finds the same folder, and so resumes.
  const usual = join(homeFromEnvironment(context.env), "evals", `review-${keyOf(plan.identity)}`);
  const folder = await prepareFolder(
    resolve(options.output ?? usual),
    await rootsOf(plan, options),
  );
  const release = await lockFolder(folder, plan.identity);
  try {
    context.onProgress?.(`Keeping the results in ${folder}`);
    return await writeResults(
      folder,
      plan,
      options,
      await reviewAll(folder, plan, options, context),
    );
  } finally {
    await release();
  }
}

/** The user's repositories, in which nothing may be written. */
async function rootsOf({ cases }: Plan, { clones, martian }: ReviewEvaluationOptions) {
  const copies = cases.map((each) => localCopy(each, clones));
  const roots = [];
  for (const folder of new Set([...copies, martian])) {
    const real = folder && (await realpath(folder).catch(() => undefined));
    if (real) roots.push(findRepositoryRoot(real) ?? real);
  }
  return roots;
}

async function reviewAll(
  folder: string,
  { cases, arms, subject }: Plan,
  options: ReviewEvaluationOptions,
  context: EvalContext,
): Promise<Pick<ReviewResults, "paid" | "stopped">> {
  const paid = { calls: 0, inputTokens: 0, outputTokens: 0 };
  let stopped: string | undefined;
  const run: ReviewRun = {
    ...context,
    options,
    arms,
    subject,
    folder,
    stage: caseStager(folder, options.clones, context),
    onPaid({ inputTokens, outputTokens }) {
      paid.calls++;
      paid.inputTokens += inputTokens;
      paid.outputTokens += outputTokens;
    },
    onFatal({ message }) {
      stopped ??= message;
    },
  };
  const limit = pLimit(options.jobs);
  const reviews = cases.map((each) =>
    limit(async () => {
      if (stopped || context.signal?.aborted) return;
      await reviewCase(run, each).catch((error: Error) => {
        stopped ??= error.message;
        throw error;
      });
    }),
  );
  // The folder's lock is released only after every review has ended.
  await Promise.allSettled(reviews);
  await Promise.all(reviews);
  return { paid, stopped: context.signal?.aborted ? "It was interrupted." : stopped };
}

/** Scores what the folder holds, whichever run put it there. */
async function writeResults(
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
    await saveJson(join(home, "results", "benchmark_data.json"), toJudgeInput(golden, scored));
    results.judge = { folder: home, pullRequests: ids.size, fewestReviews: Math.min(...reviews) };
  }
  await saveJson(join(folder, "results.json"), results);
  await replaceFile(join(folder, "report.md"), toReviewSummary(results));
  return results;
}
