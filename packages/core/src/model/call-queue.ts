import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import { cancelled, ModelError } from "./model-error.js";

/** `waiting` aborts when the call should start nothing more; what is in flight may still finish. */
type Call<T> = (waiting: AbortSignal) => Promise<T>;

/**
 * Runs at most `concurrency` calls at once. A fatal error fails every call that was waiting at the
 * time, without a request, and leaves later ones free to try.
 */
export function callQueue(concurrency: number) {
  const limit = pLimit(concurrency);
  let halt = newHalt();

  return async function enqueue<T>(call: Call<T>, signal?: AbortSignal): Promise<T> {
    const ownHalt = halt;
    const waiting = AbortSignal.any([ownHalt.signal, ...(signal ? [signal] : [])]);
    try {
      waiting.throwIfAborted();
      return await new Promise<T>((resolve, reject) => {
        const leaveQueue = () => reject(waiting.reason);
        waiting.addEventListener("abort", leaveQueue);
        limit(async () => {
          waiting.removeEventListener("abort", leaveQueue);
          try {
            waiting.throwIfAborted();
            resolve(await call(waiting));
          } catch (error) {
            if (error instanceof ModelError && error.fatal && ownHalt === halt) {
              halt = newHalt();
              ownHalt.abort(error);
            }
            reject(error);
          }
        });
      });
    } catch (error) {
      throw signal?.aborted ? cancelled() : error;
    }
  };
}

function newHalt(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}
