import { readdirSync } from "node:fs";
import { contentHash } from "@codelens/core/report";
import { evaluateReviews, toReviewSummary } from "@codelens/eval";
import type { Environment } from "@codelens/tools";
import { EXIT } from "../../io/exit-codes.js";
import { interruptibly } from "../../io/interrupt.js";
import { warn } from "../../io/report-error.js";
import { withModelUrl } from "../model-url.js";
import { couldNotRun } from "./could-not-run.js";
import type { EvalReviewFlags } from "./eval-review-flags.js";

/** A batch job can wait for hours, so many cases should wait together. */
const BATCH_JOBS = 16;

/** Builds of a clone share a version, but the bundle's files are named after their content. */
const buildId = () =>
  contentHash(
    readdirSync(import.meta.dirname)
      .sort()
      .join(),
  ).slice(0, 8);

export async function runEvalReview(
  caseFile: string | undefined,
  { case: only, modelUrl, timeout, batch, poll, jobs, json, ...shared }: EvalReviewFlags,
  env: Environment,
  version: string,
): Promise<number> {
  const options = {
    ...shared,
    caseFile,
    only,
    version: `${version}+${buildId()}`,
    timeoutMs: timeout && timeout * 1000,
    batchPollMs: batch ? poll * 1000 : undefined,
    jobs: jobs ?? (batch ? BATCH_JOBS : 1),
  };
  try {
    const results = await interruptibly((signal) =>
      evaluateReviews(options, { env: withModelUrl(env, modelUrl), signal, onProgress: warn }),
    );
    process.stdout.write(json ? `${JSON.stringify(results, null, 2)}\n` : toReviewSummary(results));
    return results.complete ? EXIT.ok : EXIT.incomplete;
  } catch (error) {
    return couldNotRun(error);
  }
}
