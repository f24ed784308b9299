import { httpClient } from "../client/http.js";
import { fromHttpFailure } from "./http-error.js";
import type { GeminiSettings } from "./options.js";

/**
 * The `fetch` that the SDK is given. The SDK's own ignores proxies, and its errors drop the
 * Retry-After header, so failures become `ModelError`s here.
 */
export function createFetch(
  { apiKey, proxy }: GeminiSettings,
  clean: (text: string) => string,
): (model: string) => typeof fetch {
  const send = httpClient({
    apiKey,
    proxy,
    unreachable: (host, cause) =>
      `Cannot reach Gemini at ${host} (${clean(cause)}). Check the network and the proxy settings.`,
  });
  return (model) => async (url, init) => {
    const reply = await send(String(url), init);
    if (reply.status !== 200) throw fromHttpFailure(reply, model, clean);
    return new Response(reply.body, { headers: { "content-type": "application/json" } });
  };
}
