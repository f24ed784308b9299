import { setTimeout as sleep } from "node:timers/promises";
import type { ModelRequest } from "../model.js";
import { ModelError } from "../model-error.js";

const AFTER_FAILURE = { firstMs: 300, mostMs: 5000 };
/** For a rate limit that names no delay, which outlasts a temporary failure. */
const AFTER_RATE_LIMIT = { firstMs: 2000, mostMs: 60_000 };

/** Shared by a model's calls: when the server tells one of them to wait, all wait. */
export interface Pause {
  until: number;
}

export interface RetryOptions {
  retries: number;
  pause: Pause;
  /** Ends a wait, which then rejects with the signal's reason. */
  signal: AbortSignal;
  onRetry: ModelRequest<unknown>["onRetry"];
}

export async function withRetries<T>(send: () => Promise<T>, options: RetryOptions): Promise<T> {
  const { retries, pause, signal, onRetry } = options;
  for (let attempt = 0; ; attempt++) {
    while (pause.until > Date.now()) await wait(pause.until - Date.now(), signal);
    signal.throwIfAborted();
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof ModelError) || !error.retryable || attempt >= retries) throw error;
      const named = error.retryAfterMs ?? 0;
      if (named > 0) pause.until = Math.max(pause.until, Date.now() + named);
      const isUntimed = error.code === "rate-limit" && error.retryAfterMs === undefined;
      const { firstMs, mostMs } = isUntimed ? AFTER_RATE_LIMIT : AFTER_FAILURE;
      const backoff = Math.min(mostMs, firstMs * 2 ** attempt * (1 + Math.random()));
      const delayMs = Math.round(Math.max(named, backoff));
      onRetry?.({ delayMs, reason: error.message });
      await wait(delayMs, signal);
    }
  }
}

function wait(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
}
