import type { HttpOptions } from "@google/genai";
import { withDeadline } from "../client/deadline.js";
import { ModelError } from "../model-error.js";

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
  let sent = false;
  const httpOptions: HttpOptions = {
    fetch(url, init) {
      sent = true;
      return terms.fetch(url, init);
    },
  };
  try {
    const deadline = { timeoutMs, signal, timedOut: () => timedOut(timeoutMs) };
    return await withDeadline(deadline, (abortSignal) => work({ abortSignal, httpOptions }));
  } catch (error) {
    if (error instanceof ModelError) throw error;
    throw sent ? notGemini() : signInFailed(terms.clean((error as Error).message));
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
