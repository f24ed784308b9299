import { MAX_ANALYZER_REPORT_BYTES } from "@codelens/core/settings";
import { InputError } from "@codelens/git";
import { type Environment, planRepositoryReview, reviewRepository } from "@codelens/tools";
import { readInput } from "../../io/files.js";
import { type Inputs, writeOutput } from "../../io/output.js";
import { EXIT, jsonText } from "../../io/process.js";
import { renderPlan } from "../../terminal/plan-view.js";
import { withProgress } from "../../terminal/progress.js";
import { deliverReport, destinationOf } from "./deliver-report.js";
import type { ReviewFlags } from "./review-flags.js";
import { toOptions } from "./review-options.js";

export async function runReview(
  paths: string[],
  flags: ReviewFlags,
  env: Environment,
): Promise<number> {
  const destination = await destinationOf(flags, env, inputsOf(flags));
  const { output, format, style } = destination;
  const analyzerReports = await reportsOf(flags);
  const patch = flags.diff === undefined ? undefined : await readInput("--diff", flags.diff);
  const options = {
    ...toOptions(flags, env),
    paths,
    patch,
    analyzerReports,
    includeDiff: destination.includeDiff,
  };

  if (flags.dryRun) {
    if (flags.model === false) {
      throw InputError.usage(
        "--no-model sends nothing, so there is no dry run to show. Drop one of the two.",
      );
    }
    const plan = await planRepositoryReview(flags.repo, options);
    const showPrompt = Boolean(flags.showPrompt);
    const requests = plan.requests.map(({ prompt, ...rest }) =>
      showPrompt ? { ...rest, prompt } : rest,
    );
    const shown = { ...plan, system: showPrompt ? plan.system : undefined, requests };
    await writeOutput(
      format === "json" ? jsonText(shown) : renderPlan(plan, style, showPrompt),
      output,
    );
    return EXIT.ok;
  }

  const report = await withProgress(env, flags.quiet, (signal, progress) =>
    reviewRepository(flags.repo, { ...options, signal, onProgress: progress?.update }),
  );
  return deliverReport(report, destination, flags, env);
}

function inputsOf(flags: ReviewFlags): Inputs {
  const { diff, analyzerReport = [], config, baseline, repo, staged, commit } = flags;
  return {
    files: [diff, ...analyzerReport, config, baseline],
    repos: [repo],
    readsUntracked: diff === undefined && commit === undefined && !staged,
  };
}

async function reportsOf({ analyzerReport = [], diff }: ReviewFlags) {
  const files = analyzerReport.filter((path) => path !== "-");
  if (files.length === analyzerReport.length) return files;
  if (diff === "-")
    throw InputError.usage(
      "--diff and --analyzer-report cannot both read standard input. Save one of them to a file.",
    );
  const text = await readInput("--analyzer-report", "-").catch((error: InputError) => {
    if (error.code !== "too-large") throw error;
    throw new InputError(
      "too-large",
      `The analyzer report on standard input is larger than the limit of ${MAX_ANALYZER_REPORT_BYTES / 2 ** 20} MB. Run the analyzer on fewer files.`,
    );
  });
  return [...files, { name: "(standard input)", text }];
}
