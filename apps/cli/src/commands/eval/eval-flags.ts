import type { EvaluationOptions } from "@codelens/eval";
import { type Command, InvalidArgumentError, Option } from "commander";
import { collect, wholeNumber } from "../flag-values.js";

/** Unlike the other commands' codes: here 2 is a result, so bad usage is 1. */
export const EVAL_EXIT = { passed: 0, couldNotRun: 1, thresholdsMissed: 2 } as const;

export const SUITES: EvaluationOptions["suites"] = ["retrieval", "graph", "freshness"];
export const TASK_TYPES: EvaluationOptions["taskTypes"] = ["locate", "history", "callers", "tests"];

export type EvalFlags = EvaluationOptions["thresholds"] &
  Pick<EvaluationOptions, "tasks" | "tasksFile" | "seed" | "repeats" | "limit" | "output"> &
  Partial<Pick<EvaluationOptions, "taskTypes" | "scales">> & {
    suite?: EvaluationOptions["suites"];
    freshness: boolean;
    json?: boolean;
    quick?: boolean;
  };

const MAX_SEED = 2 ** 32 - 1;

export function defineEval(program: Command): Command {
  return program
    .command("eval")
    .description("measure search, the code graph and freshness on a repository")
    .argument("[repo]", "the repository's folder", ".")
    .option(
      "--tasks <n>",
      "how many tasks (default: 100, or all of --tasks-file)",
      wholeNumber(10_000),
    )
    .option("--tasks-file <file>", "run these tasks and generate none", path)
    .addOption(namesOption("--task-types <list>", "the types of task", TASK_TYPES))
    .addOption(namesOption("--suite <list>", "the suites to run", SUITES))
    .option("--no-freshness", "leave out the freshness suite")
    .option("--seed <n>", "fixes the tasks, tiers and intervals", seed, 42)
    .option("--repeats <n>", "time each query this many times", wholeNumber(100), 1)
    .option("--limit <k>", "score the first k files of an answer", wholeNumber(1000), 10)
    .option("--scales <list>", "the tiers, in files (default: 500,2000,all)", listOf(scale))
    .option("--output <folder>", "write the results here, outside the repository", path)
    .option("--min-recall <share>", "the least recall that passes", share, 0.6)
    .option("--min-mrr <share>", "the least mean reciprocal rank that passes", share, 0.5)
    .option("--min-success <share>", "the least success rate that passes", share, 0.7)
    .option("--min-graph-precision <share>", "the least graph precision that passes", share, 0.5)
    .option("--json", "print the results as JSON")
    .option("--quick", "20 tasks, 500 files and no freshness, unless other flags say otherwise")
    .addHelpText("after", "\nExit codes: 0 passed, 2 thresholds missed, 1 could not run.")
    .configureOutput({
      outputError: (text, write) =>
        write(text.replace(/^error:/, "codelens: Bad usage, so nothing was evaluated:")),
    });
}

/** For a list with commas, in a flag that may be repeated. */
function listOf<T>(parse: (item: string) => T) {
  return (typed: string, earlier: T[] = []): T[] => {
    const items = collect(typed.toLowerCase());
    // An empty list gets the parser's own advice.
    return [...new Set([...earlier, ...(items.length > 0 ? items : [""]).map(parse)])];
  };
}

export function namesOption(flags: string, description: string, names: readonly string[]): Option {
  return new Option(flags, `${description} (default: ${names.join()})`).argParser(
    listOf((name) => {
      if (names.includes(name)) return name;
      throw new InvalidArgumentError(`Use one or more of ${names.join(", ")}.`);
    }),
  );
}

function scale(typed: string): number | "all" {
  try {
    return typed === "all" ? typed : wholeNumber(Number.MAX_SAFE_INTEGER)(typed);
  } catch {
    throw new InvalidArgumentError("Use numbers of files or all, as in 500,2000,all.");
  }
}

export function seed(typed: string): number {
  if (/^\d+$/.test(typed.trim()) && Number(typed) <= MAX_SEED) return Number(typed);
  throw new InvalidArgumentError(`Use a whole number from 0 to ${MAX_SEED}.`);
}

function share(typed: string): number {
  const value = Number(typed);
  if (typed.trim() && value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError("Use a number from 0 to 1, such as 0.6.");
}

export function path(typed: string): string {
  if (typed.trim()) return typed;
  throw new InvalidArgumentError("Give a path.");
}
