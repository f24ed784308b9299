import { existsSync } from "node:fs";
import { type Gemini, type Model, ModelError, type ReplyCache } from "@codelens/core";
import { listSome } from "@codelens/findings";
import { InputError } from "@codelens/git";
import { modelFromEnvironment } from "@codelens/tools";
import { usesModelServer } from "@codelens/tools/settings";
import type { EvalContext } from "../../io/context.js";
import { keyOf } from "../../io/files.js";
import { readCaseFile } from "../cases/case.js";
import { casesOf, readGolden } from "../cases/martian.js";
import type { Identity } from "./lock-folder.js";
import { ARMS, type ReviewArm, type ReviewEvaluationOptions } from "./options.js";

export type Plan = Awaited<ReturnType<typeof planRun>>;

/** Settles the cases, the arms and the model, before anything is written or paid for. */
export async function planRun(options: ReviewEvaluationOptions, context: EvalContext) {
  const { caseFile, martian, clones, only } = options;
  const golden = martian === undefined ? undefined : await readGolden(martian);
  const set = caseFile === undefined ? golden && casesOf(golden) : await readCaseFile(caseFile);
  if (!set)
    throw InputError.usage(
      "Name a case file, or a benchmark with --martian. codelens eval cases makes a file.",
    );
  if (clones !== undefined && !existsSync(clones))
    throw InputError.usage(`There is no folder ${clones}. Correct --clones, or drop it to fetch.`);
  const ids = set.cases.map(({ id }) => id);
  const unknown = only?.filter((id) => !ids.includes(id)) ?? [];
  if (unknown.length > 0)
    throw InputError.usage(`There is no case ${listSome(unknown)}. The ids are ${listSome(ids)}.`);

  const wantsModel = options.arms?.some((arm) => ARMS[arm].model);
  const subject = wantsModel === false ? undefined : await chooseModel(options, context);
  if (!subject && (wantsModel ?? golden)) {
    throw InputError.usage(
      "There is no model. Set GEMINI_API_KEY or --model-url, or run --arms no-model.",
    );
  }
  const possible = (Object.keys(ARMS) as ReviewArm[]).filter((arm) => subject || !ARMS[arm].model);
  const chosen = options.arms ?? (golden ? ["full"] : possible);
  const identity: Identity = {
    codelens: options.version,
    cases: keyOf(set.cases),
    model: subject?.model.name ?? null,
    // Hashed, as the endpoint's address may hold a password.
    "endpoint or thinking": subject ? keyOf(subject.model.variant) : null,
    "context size": subject?.maxInputTokens ?? null,
    depth: options.depth ?? "standard",
    "token cap": options.maxTokens ?? null,
  };
  const cases = set.cases.filter(({ id }) => only?.includes(id) ?? true);
  const arms = possible.filter((arm) => chosen.includes(arm));
  return { set, cases, golden, subject, arms, identity };
}

/** Gemini ends a job after 48 hours, and allows 100 at once. */
const BATCH = { timeoutMs: 48 * 60 * 60 * 1000, concurrency: 80 };

export interface ModelUnderTest {
  model: Model;
  maxInputTokens?: number;
  /** The model for one request, which notes its batch jobs in `jobs`. */
  forRequest(jobs: ReplyCache): Model;
}

async function chooseModel(
  { model: name, thinking, concurrency, timeoutMs, batchPollMs: pollMs }: ReviewEvaluationOptions,
  { env, signal }: EvalContext,
): Promise<ModelUnderTest | undefined> {
  const batch = pollMs ? { pollMs, timeoutMs: BATCH.timeoutMs } : undefined;
  const batchConcurrency = concurrency ?? BATCH.concurrency;
  const choice = { model: name, thinking, concurrency, timeoutMs, batch, batchConcurrency };
  const model = modelFromEnvironment(env, choice);
  if (batch && (!model || usesModelServer(env))) {
    throw InputError.usage(
      "--batch needs Gemini. Set GEMINI_API_KEY and no model URL, or drop --batch.",
    );
  }
  if (!model) return undefined;
  if (batch)
    return { model, forRequest: (jobs) => (model as Gemini).with({ batch: { ...batch, jobs } }) };
  if (usesModelServer(env)) {
    // The run's identity includes the server's model, so an unreachable server is an error now.
    await model.listModels(signal).catch((error) => {
      signal?.throwIfAborted();
      if (error instanceof ModelError && (error.code === "network" || error.code === "auth"))
        throw InputError.usage(error.message);
    });
  }
  return { model, maxInputTokens: await model.maxInputTokens?.(signal), forRequest: () => model };
}
