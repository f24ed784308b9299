import type { Progress } from "@codelens/core";
import { count } from "@codelens/findings";
import type { Environment } from "@codelens/tools";
import { interruptibly, warn } from "../io/process.js";
import { paragraph } from "./style.js";

interface ProgressDisplay {
  update(progress: Progress): void;
  /** Shown only beside the spinner. */
  say(text: string): void;
  stop(): void;
}

const STAGES = {
  capture: "Reading the change",
  check: "Running the built-in checks",
  verify: "Checking the findings against the code",
};

/** Runs work that Ctrl-C can abort, and shows its progress unless `quiet`. */
export async function withProgress<T>(
  env: Environment,
  quiet: boolean | undefined,
  work: (signal: AbortSignal, progress?: ProgressDisplay) => Promise<T>,
): Promise<T> {
  const progress = quiet ? undefined : await startProgress(env);
  return interruptibly((signal) => work(signal, progress)).finally(() => progress?.stop());
}

/** A spinner in a terminal. Elsewhere, a line for each step of the model's work, which is the slow part. */
async function startProgress(env: Environment): Promise<ProgressDisplay> {
  if (!process.stderr.isTTY || env.TERM === "dumb" || env.CI) {
    const update = (progress: Progress) => {
      if (progress.stage === "analyzer" || (progress.stage === "ask" && progress.total > 0))
        warn(describe(progress));
    };
    return { update, say() {}, stop() {} };
  }
  const { default: createSpinner } = await import("yocto-spinner");
  const spinner = createSpinner({ text: STAGES.capture, handleSignals: false }).start();
  return {
    update(progress) {
      // This line stays on screen: an analyzer's report with no results in the change shows nowhere else.
      if (progress.stage === "analyzer") spinner.info(describe(progress)).start(STAGES.check);
      else spinner.text = describe(progress);
    },
    say(text) {
      spinner.text = text;
    },
    stop: () => void spinner.stop(),
  };
}

function describe(progress: Progress): string {
  if (progress.stage === "analyzer")
    return `${paragraph(progress.name)}: ${count(progress.results, "result")}, ${progress.kept.toLocaleString("en-US")} in this change`;
  if (progress.stage !== "ask") return STAGES[progress.stage];
  const { done, total, retry } = progress;
  if (retry) return `Retrying in ${Math.ceil(retry.delayMs / 1000)} s. ${paragraph(retry.reason)}`;
  return `Asking the model: ${done} of ${count(total, "request")} done`;
}
