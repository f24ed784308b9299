import { setMaxListeners } from "node:events";
import { cancelled, ModelError } from "../model-error.js";

/**
 * Runs `work` once for all callers, and again only after it fails. Each caller can cancel its own
 * wait, and no other's.
 */
export function sharedCall<C extends { signal?: AbortSignal }, T>(work: (caller: C) => Promise<T>) {
  let running: Promise<T> | undefined;
  return async function call(caller: C): Promise<T> {
    const { signal } = caller;
    if (signal?.aborted) throw cancelled();
    running ??= work(caller).catch((error) => {
      running = undefined;
      throw error;
    });
    let leave = () => {};
    try {
      return await new Promise<T>((resolve, reject) => {
        leave = () => reject(cancelled());
        if (signal) setMaxListeners(0, signal);
        signal?.addEventListener("abort", leave);
        running?.then(resolve, reject);
      });
    } catch (error) {
      // The caller who started it may have cancelled.
      if (error instanceof ModelError && error.code === "cancelled") return call(caller);
      throw error;
    } finally {
      signal?.removeEventListener("abort", leave);
    }
  };
}
