import { THINKING_LEVELS } from "@codelens/core";
import type { ReviewArm, ReviewEvaluationOptions } from "@codelens/eval";
import { type Command, InvalidArgumentError, Option } from "commander";
import { choiceOption, collect, seconds, wholeNumber } from "../flag-values.js";
import { modelUrlOption } from "../model-url.js";
import { namesOption, path, seed } from "./eval-flags.js";

const ARMS: ReviewArm[] = ["no-model", "full", "no-verify", "no-context", "neither"];

type Shared = "martian" | "clones" | "arms" | "model" | "thinking" | "depth" | "maxTokens";

export interface EvalReviewFlags
  extends Pick<ReviewEvaluationOptions, Shared | "concurrency" | "tolerance" | "seed" | "output"> {
  case?: string[];
  modelUrl?: string;
  timeout?: number;
  batch?: boolean;
  poll: number;
  jobs?: number;
  json?: boolean;
}

const EPILOGUE = `
With no model, only the no-model arm runs. With --martian the default is the full arm.
Run the same command again to resume.

Exit codes: 0 every review is complete, 1 could not run, 3 some are incomplete.`;

export function defineEvalReview(parent: Command): Command {
  return parent
    .command("review")
    .description("measure the reviewer on changes with known defects")
    .argument("[cases]", "a case file", path)
    .option("--martian <checkout>", "run withmartian/code-review-benchmark, for its judge", path)
    .option("--clones <folder>", "use the clones in this folder in place of fetching", path)
    .option("--case <ids>", "only these cases; repeatable", ids)
    .addOption(namesOption("--arms <list>", "the arms to run", ARMS))
    .option("-m, --model <name>", "the model")
    .addOption(modelUrlOption())
    .addOption(choiceOption("--thinking <level>", "how long the model may think", THINKING_LEVELS))
    .addOption(choiceOption("--depth <depth>", "default: standard", ["standard", "deep"]))
    .option("--max-tokens <n>", "cap on one review's estimated input tokens", wholeNumber(1e9))
    .option("--concurrency <n>", "requests in flight at once", wholeNumber(64))
    .addOption(
      new Option("--timeout <seconds>", "deadline of one request")
        .argParser(seconds)
        .conflicts("batch"),
    )
    .option("--batch", "use Gemini's Batch API: half the price, and up to 48 hours")
    .option("--poll <seconds>", "how often to ask after a batch job", seconds, 30)
    .option("--jobs <n>", "cases at once (default: 1; with --batch: 16)", wholeNumber(64))
    .option("--tolerance <lines>", "how far a finding may be from a defect", tolerance, 3)
    .option("--seed <n>", "fixes the intervals", seed, 42)
    .option("--output <folder>", "keep the run here, outside the repositories", path)
    .option("--json", "print the results as JSON")
    .addHelpText("after", EPILOGUE);
}

function ids(typed: string, earlier?: string[]): string[] {
  if (collect(typed).length > 0) return collect(typed, earlier);
  throw new InvalidArgumentError("Give a case's id.");
}

function tolerance(typed: string): number {
  if (/^\d{1,2}$/.test(typed.trim())) return Number(typed);
  throw new InvalidArgumentError("Use a whole number from 0 to 99.");
}
