import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import { cancelled, ModelError } from "../model-error.js";

/** `waiting` aborts when the call should start nothing more; what is in flight may still finish. */
type Call<T> = (waiting: AbortSignal) => Promise<T>;

interface QueueOptions {
  /** Quotas and "no such model" hold for one model at a time. */
  model: string;
  signal?: AbortSignal;
  /** How long to wait for a slot. Default: without limit. */
  maxWaitMs?: number;
}

/**
 * Runs at most `concurrency` calls at once. A fatal error fails every call to that model that was
 * waiting at the time, without a request, and leaves later ones free to try.
 */
export function callQueue(concurrency: number) {
  const limit = pLimit(concurrency);
  // Once one request of a call has had a slot, its others queue behind it and are never "busy".
  const admitted = new WeakSet<AbortSignal>();
  const open = new Map<AbortController, string>();

  return async function enqueue<T>(
    call: Call<T>,
    { model, signal, maxWaitMs }: QueueOptions,
  ): Promise<T> {
    if (signal?.aborted) throw cancelled();
    const waiting = new AbortController();
    const cancel = () => waiting.abort(cancelled());
    // All the requests of a review watch one signal.
    if (signal) setMaxListeners(0, signal);
    signal?.addEventListener("abort", cancel);
    open.set(waiting, model);
    const isFull = limit.activeCount + limit.pendingCount >= concurrency;
    const timer =
      isFull && maxWaitMs !== undefined
        ? setTimeout(
            () => (signal && admitted.has(signal)) || waiting.abort(busy(concurrency)),
            maxWaitMs,
          )
        : undefined;
    try {
      return await new Promise<T>((resolve, reject) => {
        const leaveQueue = () => reject(waiting.signal.reason);
        waiting.signal.addEventListener("abort", leaveQueue);
        limit(async () => {
          clearTimeout(timer);
          waiting.signal.removeEventListener("abort", leaveQueue);
          try {
            waiting.signal.throwIfAborted();
            if (signal) admitted.add(signal);
            resolve(await call(waiting.signal));
          } catch (error) {
            if (error instanceof ModelError && error.fatal && !waiting.signal.aborted) {
              for (const [other, name] of open) if (name === model) other.abort(error);
            }
            reject(error);
          }
        });
      });
    } finally {
      clearTimeout(timer);
      open.delete(waiting);
      signal?.removeEventListener("abort", cancel);
    }
  };
}

function busy(concurrency: number): ModelError {
  return new ModelError("busy", `All ${concurrency} model slots are busy. Try again shortly.`);
}
