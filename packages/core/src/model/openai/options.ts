import { InputError } from "@codelens/git";
import type { ThinkingLevel } from "../model.js";
import { type AccountOptions, type CallLimits, resolveCommonOptions } from "../options.js";

/** The instructions of a review and a short reply alone take about this much. */
const MIN_CONTEXT_TOKENS = 4096;

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** What may differ between calls to one server. */
export interface ServerCallOptions extends CallLimits {
  /** Default: the server's model, if it has only one. */
  model?: string;
  /** `"low"` and `"minimal"` turn a reasoning model's thinking off. Default: as the server is set. */
  thinking?: ThinkingLevel | "minimal" | "max";
  /** Default: 0.2. */
  temperature?: number;
}

export interface OpenAiCompatibleOptions extends ServerCallOptions, AccountOptions {
  /** Such as `http://localhost:11434`, with or without `/v1`. */
  baseUrl: string;
  /** The tokens that a request and its reply may hold together. Default: what the server says. */
  contextTokens?: number;
}

export type ServerSettings = ReturnType<typeof resolveOptions>;

export function resolveOptions(options: OpenAiCompatibleOptions) {
  // On a CPU one request takes minutes, and a second would use up its timeout in the server's queue.
  const provider = { keyName: "model server's key", timeoutMs: 900_000, concurrency: 1 };
  const { contextTokens, temperature = 0.2, thinking } = options;
  if (
    contextTokens !== undefined &&
    !(Number.isSafeInteger(contextTokens) && contextTokens >= MIN_CONTEXT_TOKENS)
  ) {
    throw InputError.usage(
      `The model's context size must be a whole number of tokens, at least ${MIN_CONTEXT_TOKENS}. Correct it, or unset it to use the server's.`,
    );
  }
  const url = readUrl(options.baseUrl);
  const path = url.pathname.replace(/\/+$/, "").replace(/\/chat\/completions$/, "");
  const api = url.origin + (/\/v\d/.test(path) ? path : `${path}/v1`);
  // A loopback server bypasses the proxy, so that the code stays on this machine.
  const proxy = LOOPBACK.test(url.hostname) ? undefined : options.proxy;
  return {
    ...options,
    ...resolveCommonOptions({ ...options, proxy }, provider),
    model: options.model?.trim() || undefined,
    temperature,
    skipsThinking: thinking === "low" || thinking === "minimal",
    proxy,
    host: url.host,
    api,
    /** Where a server keeps its own routes. */
    root: api.replace(/\/v1$/, ""),
  };
}

/** The address is left out of the messages, as it may hold a password. */
function readUrl(address: string): URL {
  if (!(/^\s*https?:\/\//i.test(address) && URL.canParse(address))) {
    throw InputError.usage(
      "The model server's URL must start with http:// or https://, as in http://localhost:11434.",
    );
  }
  const url = new URL(address);
  if (url.username || url.password || url.search) {
    throw InputError.usage(
      "The model server's URL holds a user, a password or a query. Remove it, and give a key separately.",
    );
  }
  return url;
}
