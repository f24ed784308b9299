import { EnvHttpProxyAgent, type RequestInit, fetch as undiciFetch } from "undici";
import { ModelError } from "../model/model-error.js";
import { REDACTED } from "../secrets/redact.js";
import { fromHttpFailure } from "./http-error.js";
import type { GeminiSettings } from "./options.js";

const MAX_RESPONSE_BYTES = 32 * 1024 * 1024;

/**
 * The `fetch` that the SDK is given. The SDK's own ignores proxies, and its errors drop the
 * Retry-After header, so failures become `ModelError`s here.
 */
export function createFetch(
  settings: GeminiSettings,
  clean: (text: string) => string,
): (model: string) => typeof fetch {
  // Empty strings keep the agent from reading the environment; zero turns its timeouts off for ours.
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: settings.proxy?.http ?? "",
    httpsProxy: settings.proxy?.https ?? "",
    noProxy: settings.proxy?.exclude ?? "",
    headersTimeout: 0,
    bodyTimeout: 0,
    maxResponseSize: MAX_RESPONSE_BYTES,
  });

  // A gateway's key has no format that the scan would know. A short one could be an ordinary word.
  const { apiKey = "" } = settings;
  const withoutKey = (text: string) =>
    apiKey.length < 16 ? text : text.replaceAll(apiKey, REDACTED);

  return (model) => async (url, init) => {
    // Following a redirect would take the key to another host.
    const options = {
      ...(init as RequestInit),
      body: typeof init?.body === "string" ? withoutKey(init.body) : undefined,
      dispatcher,
      redirect: "manual" as const,
    };
    const { status, headers, body } = await undiciFetch(String(url), options)
      .then(async (response) => {
        return { status: response.status, headers: response.headers, body: await response.text() };
      })
      .catch((error: Error) => {
        const { host } = new URL(String(url));
        const message = `Cannot reach Gemini at ${host} (${clean(rootCause(error))}). Check the network and the proxy settings.`;
        throw new ModelError("network", message);
      });
    if (status === 200)
      return new Response(withoutKey(body), { headers: { "content-type": "application/json" } });
    const retryAfter = headers.get("retry-after");
    throw fromHttpFailure({ status, body, retryAfter, model, clean });
  };
}

function rootCause(error: NodeJS.ErrnoException): string {
  return error.cause instanceof Error ? rootCause(error.cause) : error.message || `${error.code}`;
}
