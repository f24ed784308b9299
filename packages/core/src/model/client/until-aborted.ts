import { setMaxListeners } from "node:events";
import { cancelled, ModelError } from "../model-error.js";

/** Rejects once `signal` aborts, even if `work` does not watch it. */
export function untilAborted<T>(signal: AbortSignal | undefined, work: () => Promise<T>) {
  return new Promise<T>((resolve, reject) => {
    const stop = () => reject(signal?.reason instanceof ModelError ? signal.reason : cancelled());
    if (signal?.aborted) return stop();
    // All the requests of a review watch one signal, and the Gemini SDK leaves a listener behind for each.
    // Zero would mean the same, but some versions of Node then throw when undici reads the limit.
    if (signal) setMaxListeners(Infinity, signal);
    signal?.addEventListener("abort", stop);
    work()
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", stop));
  });
}
