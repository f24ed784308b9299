import type { CallOptions, Progress } from "@codelens/core";
import type { QuestionOptions } from "@codelens/core/questions";
import { redactText } from "@codelens/core/secrets";
import { InputError } from "@codelens/git";
import type { ChosenModel } from "../review/model.js";
import type { Call } from "./tool.js";

export const NO_MODEL =
  "This tool needs a model. Set GEMINI_API_KEY in its environment (get a key at https://aistudio.google.com/apikey), or CODELENS_MODEL_URL for a local one. The built-in checks of review_changes and codelens review need neither.";

interface ModelOptions extends CallOptions {
  /** The model that the call's input names. `model` is only a default, and only for Gemini. */
  named?: string;
}

/** The model for one call, or `undefined` with neither a key nor a server. */
export function optionalModel(
  { session, onLog }: Call,
  { named, ...options }: ModelOptions,
): ChosenModel | undefined {
  const { runtime } = session;
  const { CODELENS_TIMEOUT: seconds, GEMINI_INCLUDE_THOUGHTS: thoughts } = runtime.settings;
  const { thinking, temperature } = options;
  return runtime.model()?.with({
    // The tools' timeouts are meant for Gemini, and are far too short for a local model.
    ...(runtime.usesModelServer ? { thinking, temperature } : options),
    ...(named && { model: named, fallbackModel: undefined }),
    ...(seconds && { timeoutMs: seconds * 1000 }),
    ...(thoughts && { onThoughts: (summary) => onLog?.("info", redactText(summary)) }),
  });
}

export function withModel(
  call: Call,
  options: ModelOptions,
): QuestionOptions & { model: ChosenModel } {
  const model = optionalModel(call, options);
  if (!model) throw InputError.usage(NO_MODEL);
  call.progress(2, `Asking ${model.name}`);
  return {
    model,
    cache: call.session.runtime.cache,
    signal: call.signal,
    onRetry: (retry) => logRetry(call, retry),
  };
}

/** For the review and file tools, which answer `busy` rather than queue, and may go by batch. */
export function forQuestion(call: Call, options: CallOptions = {}): QuestionOptions {
  const { settings } = call.session.runtime;
  const batch = {
    pollMs: settings.GEMINI_BATCH_POLL_INTERVAL_MS,
    timeoutMs: settings.GEMINI_BATCH_TIMEOUT_MS,
  };
  return withModel(call, {
    thinking: settings.CODELENS_THINKING,
    timeoutMs: 90_000,
    maxWaitMs: settings.MAX_CONCURRENT_CALLS_WAIT_MS,
    batch: settings.GEMINI_BATCH_MODE === "inline" ? batch : undefined,
    ...options,
    model: settings.GEMINI_MODEL ?? options.model,
  });
}

/** Maps the review's own stages onto a call's steps. */
export function reviewProgress(call: Call): (progress: Progress) => void {
  return (progress) => {
    if (progress.stage === "check") call.progress(1, "Running the built-in checks");
    if (progress.stage === "verify") call.progress(5, "Checking the findings against the code");
    if (progress.stage !== "ask") return;
    const { done, total, retry } = progress;
    if (retry) logRetry(call, retry);
    else call.progress(2 + (2 * done) / Math.max(1, total), `${done} of ${total} requests done`);
  };
}

function logRetry({ onLog }: Call, { delayMs, reason }: { delayMs: number; reason: string }) {
  onLog?.("warning", `Retrying in ${Math.ceil(delayMs / 1000)} s. ${reason}`);
}
