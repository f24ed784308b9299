import { InputError } from "@codelens/git";
import type { ThinkingLevel } from "../model/model.js";

export const DEFAULT_MODEL = "gemini-3.8-flash";

/** The name becomes part of the request's URL. */
export const MODEL_NAME = /^(?!.*\.\.)\w[\w.@/-]*$/;

/** What may differ between calls on one account. */
export interface CallOptions {
  /** Default: `DEFAULT_MODEL`. */
  model?: string;
  /** Moves to the nearest that the model has. Default: `"medium"`. */
  thinking?: ThinkingLevel | "minimal" | "max";
  /** Sent only to models that honour it. */
  temperature?: number;
  /** The deadline of one request. Default: 180,000. */
  timeoutMs?: number;
  /** How long a call waits for its turn before it fails as `busy`. Default: without limit. */
  maxWaitMs?: number;
  /** Further attempts after a rate limit, a server error or a lost connection. Default: 3. */
  retries?: number;
  /** Further attempts after a reply that does not fit its schema. Default: 1. */
  repairs?: number;
  /** How much of such a reply's faults the model is told. Default: 1,500. */
  maxProblemChars?: number;
  /** Default: `"BLOCK_NONE"`. */
  harmThreshold?:
    | "BLOCK_NONE"
    | "BLOCK_ONLY_HIGH"
    | "BLOCK_MEDIUM_AND_ABOVE"
    | "BLOCK_LOW_AND_ABOVE";
  /** Sends each request as a job of the Batch API. */
  batch?: { pollMs: number; timeoutMs: number };
  /** Has Gemini keep a request's `context` for this long, where the model can. */
  contextCacheSeconds?: number;
  /** Asks for a summary of the model's thinking, and receives it. */
  onThoughts?(summary: string): void;
}

export interface GeminiOptions extends CallOptions {
  apiKey?: string;
  /** Use Vertex AI: with a project and Google's default credentials, or with `apiKey` alone. */
  vertex?: { project?: string; location?: string };
  /** Another endpoint, such as a gateway. */
  baseUrl?: string;
  /** Proxy addresses, as in `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY`. */
  proxy?: { http?: string; https?: string; exclude?: string };
  /** Requests in flight at once. Default: 6. */
  concurrency?: number;
  /** Batch jobs in flight at once. Default: 2. */
  batchConcurrency?: number;
}

export type GeminiSettings = ReturnType<typeof resolveOptions>;

export function resolveOptions(options: GeminiOptions) {
  const { model = DEFAULT_MODEL, thinking = "medium" } = options;
  const { timeoutMs = 180_000, retries = 3, concurrency = 6 } = options;
  const { repairs = 1, maxProblemChars = 1500, batchConcurrency = 2 } = options;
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
  if (![concurrency, batchConcurrency].every((limit) => Number.isInteger(limit) && limit >= 1)) {
    throw refuse("concurrency must be a whole number of at least 1.");
  }
  if (options.batch && options.vertex) {
    throw refuse(
      "Vertex AI has no inline batch jobs. Turn batch mode off, or use a Gemini API key.",
    );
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
  const limits = { timeoutMs, retries, repairs, maxProblemChars, concurrency, batchConcurrency };
  return { ...options, ...limits, apiKey, model, thinking };
}
