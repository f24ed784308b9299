import { extname } from "node:path";
import { formats, isAtLeast, printable, type Report } from "@codelens/core";
import { InputError } from "@codelens/git";
import {
  type Environment,
  geminiFromEnvironment,
  homeFromEnvironment,
  planRepositoryReview,
  type RepositoryReviewOptions,
  replyCacheIn,
  reviewRepository,
  saveLastReview,
} from "@codelens/tools";
import { EXIT } from "../exit-codes.js";
import { explainFileError, readInput } from "../io/input.js";
import { interruptibly } from "../io/interrupt.js";
import { checkOutput, writeOutput } from "../io/output.js";
import { warn } from "../io/report-error.js";
import { renderPlan } from "../terminal/plan-view.js";
import { startProgress } from "../terminal/progress.js";
import { renderReport } from "../terminal/report-view.js";
import { styleFor } from "../terminal/style.js";
import type { Format, ReviewFlags } from "./review-flags.js";

const FORMAT_OF_EXTENSION: Record<string, Format> = {
  ".md": "markdown",
  ".json": "json",
  ".sarif": "sarif",
  ".rdjson": "rdjson",
};

export async function runReview(
  paths: string[],
  flags: ReviewFlags,
  env: Environment,
): Promise<number> {
  const output = flags.output === "-" ? undefined : flags.output;
  const format =
    flags.format ?? FORMAT_OF_EXTENSION[extname(output ?? "").toLowerCase()] ?? "terminal";
  if (output !== undefined) checkOutput(output);
  const patch = flags.diff === undefined ? undefined : await readInput("--diff", flags.diff);
  const options = { ...toOptions(flags, env), paths, patch };
  const style = await styleFor(output === undefined ? process.stdout : undefined, env);

  if (flags.dryRun) {
    if (flags.model === false) {
      throw new InputError(
        "usage",
        "--no-model sends nothing, so there is no dry run to show. Drop one of the two.",
      );
    }
    const plan = await planRepositoryReview(flags.repo, options);
    const showPrompt = Boolean(flags.showPrompt);
    const requests = plan.requests.map(({ prompt, ...rest }) =>
      showPrompt ? { ...rest, prompt } : rest,
    );
    const shown = { ...plan, system: showPrompt ? plan.system : undefined, requests };
    const json = `${printable(JSON.stringify(shown, null, 2))}\n`;
    await writeOutput(format === "json" ? json : renderPlan(plan, style, showPrompt), output);
    return EXIT.ok;
  }

  const progress = flags.quiet ? undefined : await startProgress(env);
  const report = await interruptibly((signal) =>
    reviewRepository(flags.repo, { ...options, signal, onProgress: progress?.update }),
  ).finally(() => progress?.stop());
  await saveLastReview(homeFromEnvironment(env), flags.repo, report).catch((error) =>
    warn(
      `The review could not be saved for codelens fix: ${explainFileError(error)}. Check CODELENS_HOME.`,
    ),
  );
  const modelOff = flags.model === false;
  await writeOutput(
    format === "terminal" ? renderReport(report, style, modelOff) : formats[format](report),
    output,
  );
  if (output !== undefined || format !== "terminal") noteOnStderr(report, modelOff, flags.quiet);
  return exitCodeOf(report);
}

function toOptions(flags: ReviewFlags, env: Environment): RepositoryReviewOptions {
  const { base, staged, unstaged, commit, failOn, minSeverity, focus, maxTokens, thinking } = flags;
  const inCi = !/^(false|0|)$/i.test(env.CI ?? "");
  const limits = {
    concurrency: flags.concurrency,
    timeoutMs: flags.timeout && flags.timeout * 1000,
  };
  return {
    ...{ base, staged, unstaged, commit },
    settings: { failOn, minSeverity, focus, maxTokens, thinking, model: flags.model || undefined },
    settingsFile: flags.config,
    settingsFrom: flags.settingsFrom ?? (inCi ? "base" : "worktree"),
    cache: flags.cache ? replyCacheIn(homeFromEnvironment(env)) : undefined,
    model: (settings) =>
      flags.model === false
        ? undefined
        : geminiFromEnvironment(env, {
            model: settings.model,
            thinking: settings.thinking,
            ...limits,
          }),
  };
}

/** When the report goes to a file or a program, the person still needs to hear how it went. */
function noteOnStderr(report: Report, modelOff: boolean, quiet: boolean | undefined): void {
  if (!quiet || !report.complete) warn(report.summary);
  if (!quiet && !modelOff && report.usage.model === null)
    warn("Set GEMINI_API_KEY to turn Gemini on.");
  for (const message of [...report.gaps.map((gap) => gap.reason), ...report.warnings])
    warn(message);
}

function exitCodeOf({ complete, findings, failOn }: Report): number {
  if (!complete) return EXIT.incomplete;
  const fails = failOn !== "none" && findings.some(({ severity }) => isAtLeast(severity, failOn));
  return fails ? EXIT.failed : EXIT.ok;
}
