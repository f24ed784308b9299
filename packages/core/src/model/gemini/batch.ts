import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Batches,
  type BatchJob,
  type CreateBatchJobParameters,
  type GenerateContentParameters,
  type GenerateContentResponse,
  type GoogleGenAI,
  JobState,
} from "@google/genai";
import { hashOf } from "../../input/hash.js";
import type { Redact } from "../../input/secrets/redact.js";
import { ModelError } from "../model-error.js";
import type { CallOptions } from "./options.js";
import { fromHttpFailure } from "./transport.js";

const CANCEL_TIMEOUT_MS = 5000;
const JOBS_PER_PAGE = 100;
const MAX_SEARCHED_JOBS = 1000;

const ENDED = new Set<unknown>([
  JobState.JOB_STATE_SUCCEEDED,
  JobState.JOB_STATE_PARTIALLY_SUCCEEDED,
  JobState.JOB_STATE_FAILED,
  JobState.JOB_STATE_CANCELLED,
  JobState.JOB_STATE_EXPIRED,
]);

/** Inside a job, a request fails with a `google.rpc.Code`, which is an index of this list. */
const HTTP_STATUSES = [
  200, 499, 500, 400, 504, 404, 409, 403, 429, 400, 409, 400, 501, 500, 503, 500, 401,
];

/** Sends one request as an inline batch job, at half the price, and waits for it. */
export async function generateInBatch(
  { batches }: GoogleGenAI,
  parameters: GenerateContentParameters,
  { pollMs, jobs, redact }: NonNullable<CallOptions["batch"]> & { redact: Redact },
): Promise<GenerateContentResponse> {
  const { model, contents, config: { abortSignal, httpOptions, ...config } = {} } = parameters;
  const transport = { abortSignal, httpOptions };
  const key = hashOf(model, contents, config);
  const kept = await jobs?.get(key);
  const wanted = { model, src: [{ contents, config }], config: transport };
  const name = typeof kept === "string" ? kept : ((await createOnce(batches, wanted)).name ?? "");
  await jobs?.set(key, name);
  // The creation's response may lack the reply, so the job is polled at least once.
  let job: BatchJob = {};
  let waitMs = pollMs;
  try {
    while (!ENDED.has(job.state)) {
      await sleep(waitMs, undefined, { signal: abortSignal });
      waitMs = pollMs;
      job = await batches.get({ name, config: transport }).catch(async (error) => {
        if (!(error instanceof ModelError)) return job;
        if (error.status === 404) {
          await jobs?.set(key, null);
          throw new ModelError("unfinished", `Gemini no longer has the batch job ${name}.`);
        }
        // Rethrowing would retry the whole call, and so start a second job.
        if (!error.retryable) throw error;
        waitMs = Math.max(pollMs, error.retryAfterMs ?? 0);
        return job;
      });
    }
  } catch (error) {
    if (jobs) throw error;
    // A job that nobody waits for would still run, and be billed.
    const afterwards = { httpOptions, abortSignal: AbortSignal.timeout(CANCEL_TIMEOUT_MS) };
    batches.cancel({ name, config: afterwards }).catch(() => {});
    throw error;
  }
  const { response, error } = job.dest?.inlinedResponses?.[0] ?? {};
  if (response) return response;
  // A retry must not join a job that failed.
  await jobs?.set(key, null);
  if (!error)
    throw new ModelError("unfinished", `Gemini's batch job gave no reply (${job.state}).`);
  const status = HTTP_STATUSES[error.code ?? 0] ?? 500;
  const body = JSON.stringify({ error });
  throw fromHttpFailure({ status, body, retryAfter: null }, model, redact);
}

/** A failed request may still have created the job, so this looks for it before a retry is billed. */
async function createOnce(batches: Batches, job: CreateBatchJobParameters): Promise<BatchJob> {
  const displayName = `codelens-${randomUUID()}`;
  try {
    return await batches.create({ ...job, config: { ...job.config, displayName } });
  } catch (error) {
    if (error instanceof ModelError && !["network", "unavailable"].includes(error.code))
      throw error;
    let seen = 0;
    try {
      const config = { ...job.config, pageSize: JOBS_PER_PAGE };
      for await (const listed of await batches.list({ config })) {
        if (listed?.displayName === displayName) return listed;
        if (++seen >= MAX_SEARCHED_JOBS) break;
      }
    } catch {
      const message = `Gemini did not say whether it took the batch job ${displayName}, so it was not sent again. Try again later.`;
      throw new ModelError("unfinished", message);
    }
    throw error;
  }
}
