import { type EvaluationOptions, evaluateRepository, toSummary } from "@codelens/eval";
import { InputError } from "@codelens/git";
import type { Environment } from "@codelens/tools";
import { interruptibly } from "../../io/interrupt.js";
import { warn } from "../../io/report-error.js";
import { couldNotRun } from "./could-not-run.js";
import { EVAL_EXIT, type EvalFlags, SUITES, TASK_TYPES } from "./eval-flags.js";

export async function runEval(repo: string, flags: EvalFlags, env: Environment): Promise<number> {
  try {
    const options = optionsOf(flags);
    const results = await interruptibly((signal) =>
      evaluateRepository(repo, options, { env, signal, onProgress: warn }),
    );
    process.stdout.write(flags.json ? `${JSON.stringify(results, null, 2)}\n` : toSummary(results));
    return results.pass ? EVAL_EXIT.passed : EVAL_EXIT.thresholdsMissed;
  } catch (error) {
    return couldNotRun(error);
  }
}

function optionsOf(flags: EvalFlags): EvaluationOptions {
  const { quick, tasksFile, seed, repeats, limit, output } = flags;
  const { minRecall, minMrr, minSuccess, minGraphPrecision } = flags;
  const checksFreshness = flags.freshness && (!quick || flags.suite !== undefined);
  const suites = (flags.suite ?? SUITES).filter(
    (suite) => checksFreshness || suite !== "freshness",
  );
  if (suites.length === 0)
    throw new InputError(
      "usage",
      "--no-freshness leaves no suite to run. Drop it, or widen --suite.",
    );
  return {
    tasks: flags.tasks ?? (quick ? 20 : undefined),
    tasksFile,
    taskTypes: flags.taskTypes ?? TASK_TYPES,
    suites,
    seed,
    repeats,
    limit,
    scales: flags.scales ?? (quick ? [500] : [500, 2000, "all"]),
    output,
    thresholds: { minRecall, minMrr, minSuccess, minGraphPrecision },
  };
}
