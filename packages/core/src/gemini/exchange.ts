import { setMaxListeners } from "node:events";
import type { HttpOptions } from "@google/genai";
import { cancelled, ModelError } from "../model/model-error.js";

/** What each call of the SDK takes, to go through our `fetch` and stop at our deadline. */
export interface Transport {
  abortSignal: AbortSignal;
  httpOptions: HttpOptions;
}

interface Terms {
  fetch: typeof fetch;
  timeoutMs: number;
  signal?: AbortSignal;
  /** Removes secrets from the SDK's words. */
  clean(text: string): string;
}

/** Runs calls of the SDK under one deadline, and turns whatever goes wrong into a `ModelError`. */
export async function exchange<T>(
  terms: Terms,
  work: (transport: Transport) => Promise<T>,
): Promise<T> {
  const { signal, timeoutMs } = terms;
  if (signal?.aborted) throw cancelled();
  const stop = new AbortController();
  // The SDK leaves a listener behind for each request, and a batch job takes many.
  setMaxListeners(0, stop.signal);
  const cancel = () => stop.abort(cancelled());
  const timer = setTimeout(() => stop.abort(timedOut(timeoutMs)), timeoutMs);
  signal?.addEventListener("abort", cancel);
  let sent = false;
  const httpOptions: HttpOptions = {
    fetch(url, init) {
      sent = true;
      return terms.fetch(url, init);
    },
  };
  try {
    // The SDK does not watch the signal while it signs in to Google Cloud.
    return await new Promise<T>((resolve, reject) => {
      stop.signal.addEventListener("abort", () => reject(stop.signal.reason));
      work({ abortSignal: stop.signal, httpOptions }).then(resolve, reject);
    });
  } catch (error) {
    if (error instanceof ModelError) throw error;
    throw sent ? notGemini() : signInFailed(terms.clean((error as Error).message));
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
  }
}

function timedOut(ms: number): ModelError {
  const message = `Gemini timed out: no reply within ${ms / 1000} s. Raise the timeout or lower the thinking level.`;
  return new ModelError("timeout", message);
}

function notGemini(): ModelError {
  const message =
    "The server's answer is not a Gemini reply. Check the base URL and the proxy settings.";
  return new ModelError("unavailable", message);
}

function signInFailed(reason: string): ModelError {
  const message = `Cannot sign in to Google (${reason}). For Vertex AI, run gcloud auth application-default login.`;
  return new ModelError("auth", message);
}
