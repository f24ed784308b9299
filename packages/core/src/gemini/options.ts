import { InputError } from "@codelens/git";
import type { ThinkingLevel } from "../model/model.js";

export const DEFAULT_MODEL = "gemini-3.8-flash";

/** The name becomes part of the request's URL. */
export const MODEL_NAME = /^(?!.*\.\.)\w[\w.@/-]*$/;

export interface GeminiOptions {
  apiKey?: string;
  /** Use Vertex AI: with a project and Google's default credentials, or with `apiKey` alone. */
  vertex?: { project?: string; location?: string };
  /** Default: `DEFAULT_MODEL`. */
  model?: string;
  /** Default: `"medium"`. */
  thinking?: ThinkingLevel;
  /** Another endpoint, such as a gateway. */
  baseUrl?: string;
  /** Proxy addresses, as in `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY`. */
  proxy?: { http?: string; https?: string; exclude?: string };
  /** The deadline of one request. Default: 180,000. */
  timeoutMs?: number;
  /** Further attempts after a rate limit, a server error or a lost connection. Default: 3. */
  retries?: number;
  /** Requests in flight at once. Default: 6. */
  concurrency?: number;
}

export type GeminiSettings = GeminiOptions &
  Required<Pick<GeminiOptions, "model" | "thinking" | "timeoutMs" | "retries" | "concurrency">>;

export function resolveOptions(options: GeminiOptions): GeminiSettings {
  const { model = DEFAULT_MODEL, thinking = "medium" } = options;
  const { timeoutMs = 180_000, retries = 3, concurrency = 6 } = options;
  const apiKey = options.apiKey?.trim() || undefined;
  const refuse = (message: string) => new InputError("usage", message);
  if (!apiKey && !options.vertex?.project) {
    throw refuse("Gemini needs an API key, or a Google Cloud project for Vertex AI.");
  }
  if (apiKey && !/^[!-~]+$/.test(apiKey)) {
    throw refuse(
      "The Gemini API key holds a space or another character that no key has. Copy it again.",
    );
  }
  if (!MODEL_NAME.test(model)) {
    throw refuse(`"${model}" is not a model name. Use one such as ${DEFAULT_MODEL}.`);
  }
  if (!(timeoutMs > 0 && timeoutMs < 2 ** 31 && retries >= 0)) {
    throw refuse("timeoutMs must be above 0 and below 2^31, and retries must not be negative.");
  }
  if (!Number.isInteger(concurrency) || concurrency < 1) {
    throw refuse("concurrency must be a whole number of at least 1.");
  }
  const addresses = {
    "Gemini base URL": options.baseUrl,
    "HTTP proxy": options.proxy?.http,
    "HTTPS proxy": options.proxy?.https,
  };
  for (const [name, address] of Object.entries(addresses)) {
    // The address is left out of the message, as it may hold a password.
    if (address && !(/^https?:\/\//i.test(address) && URL.canParse(address))) {
      throw refuse(
        `The ${name} is not an address that starts with http:// or https://. Correct or unset it.`,
      );
    }
  }
  return { ...options, apiKey, model, thinking, timeoutMs, retries, concurrency };
}
