import { setMaxListeners } from "node:events";
import { cancelled, ModelError } from "../model-error.js";

interface Deadline {
  timeoutMs: number;
  signal?: AbortSignal;
  timeoutMessage(): string;
}

/** Rejects at the deadline or on cancellation, even if `work` does not watch its signal. */
export async function withDeadline<T>(
  { timeoutMs, signal, timeoutMessage }: Deadline,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  if (signal?.aborted) throw cancelled();
  const stop = new AbortController();
  // The Gemini SDK leaves a listener behind for each request, and a batch job takes many.
  // Zero would mean the same, but some versions of Node then throw when undici reads the limit.
  setMaxListeners(Infinity, stop.signal);
  const cancel = () => stop.abort(cancelled());
  const timer = setTimeout(
    () => stop.abort(new ModelError("timeout", timeoutMessage())),
    timeoutMs,
  );
  signal?.addEventListener("abort", cancel);
  try {
    return await new Promise<T>((resolve, reject) => {
      stop.signal.addEventListener("abort", () => reject(stop.signal.reason));
      work(stop.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
  }
}
