import { type Gemini, type Model, ModelError, type ReplyCache } from "@codelens/core";
import { InputError } from "@codelens/git";
import { modelFromEnvironment } from "@codelens/tools";
import { usesModelServer } from "@codelens/tools/settings";
import type { Host } from "../../io/host.js";
import type { ReviewEvaluationOptions } from "./options.js";

/** Gemini ends a job after 48 hours, and allows 100 at once. */
const BATCH = { timeoutMs: 48 * 60 * 60 * 1000, concurrency: 80 };

export interface ModelUnderTest {
  model: Model;
  maxInputTokens?: number;
  /** The model for one request, which notes its batch jobs in `jobs`. */
  forRequest(jobs: ReplyCache): Model;
}

export async function chooseModel(
  { model: name, thinking, concurrency, timeoutMs, batchPollMs: pollMs }: ReviewEvaluationOptions,
  { env, signal }: Host,
): Promise<ModelUnderTest | undefined> {
  const batch = pollMs ? { pollMs, timeoutMs: BATCH.timeoutMs } : undefined;
  const batchConcurrency = concurrency ?? BATCH.concurrency;
  const choice = { model: name, thinking, concurrency, timeoutMs, batch, batchConcurrency };
  const model = modelFromEnvironment(env, choice);
  if (batch && (!model || usesModelServer(env))) {
    throw new InputError(
      "usage",
      "--batch needs Gemini. Set GEMINI_API_KEY and no model URL, or drop --batch.",
    );
  }
  if (!model) return undefined;
  if (batch)
    return { model, forRequest: (jobs) => (model as Gemini).with({ batch: { ...batch, jobs } }) };
  if (usesModelServer(env)) {
    // A server that is down cannot say which model it runs, and so which run this is.
    await model.listModels(signal).catch((error) => {
      signal?.throwIfAborted();
      if (error instanceof ModelError && (error.code === "network" || error.code === "auth"))
        throw new InputError("usage", error.message);
    });
  }
  return { model, maxInputTokens: await model.maxInputTokens?.(signal), forRequest: () => model };
}
