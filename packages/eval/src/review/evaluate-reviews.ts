import { realpath } from "node:fs/promises";
import { join, resolve } from "node:path";
import { InputError } from "@codelens/git";
import { findRepositoryRoot, gitVersion } from "@codelens/git/repository";
import { homeFromEnvironment } from "@codelens/tools/settings";
import type { Host } from "../io/host.js";
import { prepareFolder } from "../io/output-folder.js";
import { claimFolder } from "./run/claim-folder.js";
import type { ReviewEvaluationOptions } from "./run/options.js";
import { type Plan, planRun } from "./run/plan.js";
import { type ReviewRun, reviewCase } from "./run/review-case.js";
import { caseStager, localCopy } from "./run/sources.js";
import { keyOf } from "./run/store.js";
import type { ReviewResults } from "./scoring/results.js";
import { writeResults } from "./write-results.js";

/** Reviews each case in each arm, and scores the findings. It goes on from where its folder stands. */
export async function evaluateReviews(
  options: ReviewEvaluationOptions,
  host: Host,
): Promise<ReviewResults> {
  if (!(await gitVersion()))
    throw new InputError(
      "git-missing",
      "git is not installed, and the cases need it. Install git.",
    );
  const plan = await planRun(options, host);
  // The same command finds the same folder, and so resumes.
  const usual = join(homeFromEnvironment(host.env), "evals", `review-${keyOf(plan.identity)}`);
  const folder = await prepareFolder(
    resolve(options.output ?? usual),
    await rootsOf(plan, options),
  );
  const release = await claimFolder(folder, plan.identity);
  try {
    host.onProgress?.(`Keeping the results in ${folder}`);
    return await writeResults(folder, plan, options, await reviewAll(folder, plan, options, host));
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
  host: Host,
): Promise<Pick<ReviewResults, "paid" | "stopped">> {
  const paid = { calls: 0, inputTokens: 0, outputTokens: 0 };
  let stopped: string | undefined;
  const run: ReviewRun = {
    ...host,
    options,
    arms,
    subject,
    folder,
    stage: caseStager(folder, options.clones, host),
    onPaid({ inputTokens, outputTokens }) {
      paid.calls++;
      paid.inputTokens += inputTokens;
      paid.outputTokens += outputTokens;
    },
    onFatal({ message }) {
      stopped ??= message;
    },
  };
  const waiting = cases.values();
  async function work(): Promise<void> {
    for (const each of waiting) {
      if (stopped || host.signal?.aborted) return;
      await reviewCase(run, each).catch((error: Error) => {
        stopped ??= error.message;
        throw error;
      });
    }
  }
  // The folder is released only when every worker has let go of it.
  for (const worker of await Promise.allSettled(Array.from({ length: options.jobs }, work)))
    if (worker.status === "rejected") throw worker.reason;
  return { paid, stopped: host.signal?.aborted ? "It was interrupted." : stopped };
}
