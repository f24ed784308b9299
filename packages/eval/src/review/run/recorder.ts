import { rm } from "node:fs/promises";
import { join } from "node:path";
import {
  diskCache,
  type Model,
  ModelError,
  type ModelErrorCode,
  type ModelRequest,
  type TokenCounts,
} from "@codelens/core";
import { redactedJson, redactText } from "@codelens/core/secrets";
import { z } from "zod";
import { keyOf, loadJson, saveJson } from "../../io/files.js";
import type { ModelUnderTest } from "./plan.js";

interface Exchange {
  reply?: unknown;
  error?: Error;
  calls: TokenCounts[];
  start: number;
  end: number;
}

/** After these the batch job has ended, so joining it again would only repeat the error. */
const BAD_REPLY: ModelErrorCode[] = [
  "blocked",
  "too-long",
  "truncated",
  "unfinished",
  "invalid-reply",
];

/**
 * Sends each request of one case once, for all arms and all resumed runs. Unlike the review's own
 * cache it repeats a reply's tokens and time, so each arm shows what it would cost alone.
 */
export function recorder(
  subject: ModelUnderTest,
  folder: string,
  onPaid: (tokens: TokenCounts) => void,
) {
  // A failed request is shared among the arms too, and only the next run retries it.
  const known = new Map<string, Promise<Exchange>>();

  async function exchange<T>(key: string, request: ModelRequest<T>): Promise<Exchange> {
    const [file, jobs] = [join(folder, `${key}.json`), join(folder, key)];
    const stored = await loadJson<Exchange>(file);
    if (stored && request.schema.safeParse(stored.reply).success) return stored;
    const calls: TokenCounts[] = [];
    const onCall = (tokens: TokenCounts) => {
      calls.push(tokens);
      onPaid(tokens);
    };
    const start = Date.now();
    const outcome: Pick<Exchange, "reply" | "error"> = await subject
      .forRequest(diskCache(jobs))
      .generate({ ...request, onCall })
      .then(
        (reply) => ({ reply }),
        (error: Error) => ({ error }),
      );
    const made = { ...outcome, calls, start, end: Date.now() };
    const { error } = made;
    // A reply may hold a secret even though the prompt had none.
    if (!error) await saveJson(file, JSON.parse(redactedJson(made, redactText)));
    if (!error || (error instanceof ModelError && BAD_REPLY.includes(error.code)))
      await rm(jobs, { recursive: true, force: true });
    return made;
  }

  return function startReview() {
    const began = Date.now();
    const used: Exchange[] = [];
    const keys = new Set<string>();
    const { name, variant } = subject.model;
    const { maxInputTokens } = subject;
    const model: Model = {
      name,
      variant,
      ...(maxInputTokens && { maxInputTokens: async () => maxInputTokens }),
      async generate<T>(request: ModelRequest<T>) {
        const { system, context, prompt, schema } = request;
        const key = keyOf(system, context, prompt, z.toJSONSchema(schema));
        const pending = known.get(key) ?? exchange(key, request);
        known.set(key, pending);
        keys.add(key);
        const made = await pending;
        used.push(made);
        for (const tokens of made.calls) request.onCall?.(tokens);
        if (made.error) throw made.error;
        return structuredClone(made.reply) as T;
      },
    };
    return {
      model,
      errors: () => used.flatMap(({ error }) => error ?? []),
      /** Deletes the stored replies, so that the next run asks again. */
      forget: () =>
        Promise.all(Array.from(keys, (key) => rm(join(folder, `${key}.json`), { force: true }))),
      elapsedMs: () => Date.now() - began + unionMs(used.filter(({ end }) => end <= began)),
    };
  };
}

/** Requests overlap, so their times cannot be summed. */
function unionMs(spans: Exchange[]): number {
  let [total, reached] = [0, 0];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    total += Math.max(0, end - Math.max(start, reached));
    reached = Math.max(reached, end);
  }
  return total;
}
