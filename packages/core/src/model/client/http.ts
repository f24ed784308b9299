import { EnvHttpProxyAgent, type RequestInit, fetch as undiciFetch } from "undici";
import { REDACTED } from "../../input/secrets/redact.js";
import { ModelError } from "../model-error.js";
import type { AccountOptions } from "../options.js";
import type { HttpReply } from "./http-failure.js";

const MAX_RESPONSE_BYTES = 32 * 1024 * 1024;

interface HttpOptions extends Pick<AccountOptions, "apiKey" | "proxy"> {
  /** The message for a connection that failed. */
  unreachable(host: string, cause: string): string;
}

/** Node's own `fetch` ignores proxies, and gives up on a server that is silent for 300 s. */
export function httpClient({ apiKey = "", proxy, unreachable }: HttpOptions) {
  // Empty strings keep the agent from reading the environment; zero turns its timeouts off for ours.
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: proxy?.http ?? "",
    httpsProxy: proxy?.https ?? "",
    noProxy: proxy?.exclude ?? "",
    headersTimeout: 0,
    bodyTimeout: 0,
    maxResponseSize: MAX_RESPONSE_BYTES,
  });

  // A gateway's key has no format that the scan would know. A short one could be an ordinary word.
  const withoutKey = (text: string) =>
    apiKey.length < 16 ? text : text.replaceAll(apiKey, REDACTED);

  return async (url: string, init?: globalThis.RequestInit): Promise<HttpReply> => {
    try {
      const response = await undiciFetch(url, {
        ...(init as RequestInit),
        body: typeof init?.body === "string" ? withoutKey(init.body) : undefined,
        dispatcher,
        // Following a redirect would take the key to another host.
        redirect: "manual",
      });
      const body = withoutKey(await response.text());
      return { status: response.status, retryAfter: response.headers.get("retry-after"), body };
    } catch (error) {
      throw new ModelError("network", unreachable(new URL(url).host, rootCause(error as Error)));
    }
  };
}

function rootCause(error: NodeJS.ErrnoException): string {
  return error.cause instanceof Error ? rootCause(error.cause) : error.message || `${error.code}`;
}
