import type { HttpOptions } from "@google/genai";
import { withDeadline } from "../client/deadline.js";
import { httpClient } from "../client/http.js";
import { ModelError } from "../model-error.js";
import { fromHttpFailure } from "./http-error.js";
import type { GeminiSettings } from "./options.js";

/** What each call of the SDK takes, to go through our `fetch` and stop at our deadline. */
export interface Transport {
  abortSignal: AbortSignal;
  httpOptions: HttpOptions;
}

interface TransportOptions {
  model: string;
  timeoutMs: number;
  signal?: AbortSignal;
  onSend?(): void;
}

/**
 * Runs calls of the SDK under one deadline, and turns whatever goes wrong into a `ModelError`. The
 * SDK's own `fetch` ignores proxies, and its errors drop the Retry-After header.
 */
export function transport({ apiKey, proxy }: GeminiSettings, redact: (text: string) => string) {
  const send = httpClient({
    apiKey,
    proxy,
    unreachable: (host, cause) =>
      `Cannot reach Gemini at ${host} (${redact(cause)}). Check the network and the proxy settings.`,
  });
  return async <T>(
    { model, timeoutMs, signal, onSend }: TransportOptions,
    work: (transport: Transport) => Promise<T>,
  ): Promise<T> => {
    let sent = false;
    const httpOptions: HttpOptions = {
      async fetch(url, init) {
        sent = true;
        onSend?.();
        const reply = await send(String(url), init);
        if (reply.status !== 200) throw fromHttpFailure(reply, model, redact);
        return new Response(reply.body, { headers: { "content-type": "application/json" } });
      },
    };
    const timeoutMessage = () =>
      `Gemini timed out: no reply within ${timeoutMs / 1000} s. Raise the timeout or lower the thinking level.`;
    try {
      const deadline = { timeoutMs, signal, timeoutMessage };
      return await withDeadline(deadline, (abortSignal) => work({ abortSignal, httpOptions }));
    } catch (error) {
      if (error instanceof ModelError) throw error;
      const notGemini =
        "The server's answer is not a Gemini reply. Check the base URL and the proxy settings.";
      const signIn = `Cannot sign in to Google (${redact((error as Error).message)}). For Vertex AI, run gcloud auth application-default login.`;
      throw sent ? new ModelError("unavailable", notGemini) : new ModelError("auth", signIn);
    }
  };
}
