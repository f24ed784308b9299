import {
  type Gemini,
  type GeminiOptions,
  gemini,
  type OpenAiCompatible,
  openAiCompatible,
} from "@codelens/core";
import { InputError } from "@codelens/git";
import {
  type Environment,
  firstSet,
  hasModel,
  isPlaceholder,
  type ModelVariable,
  usesVertex,
} from "../settings/variables.js";

export type ChosenModel = Gemini | OpenAiCompatible;

/** Keys and endpoints come only from the environment, so that each key stays with its endpoint. */
export interface ModelChoice
  extends Omit<GeminiOptions, "model" | "apiKey" | "baseUrl" | "vertex" | "proxy"> {
  /** The model that the user named, on either kind of server. It wins over the environment. */
  model?: string;
  /** A name such as a repository's settings give. It comes last, and no other server is asked for it. */
  geminiModel?: string;
}

const SERVER_VARIABLES = [
  "CODELENS_MODEL_NAME",
  "CODELENS_MODEL_KEY",
  "CODELENS_MODEL_CONTEXT",
] as const;

/** The server at `CODELENS_MODEL_URL`, or else Gemini, or `undefined` when the variables turn neither on. */
export function modelFromEnvironment(
  env: Environment,
  { geminiModel, ...options }: ModelChoice = {},
): ChosenModel | undefined {
  if (!hasModel(env)) return undefined;
  const first = (...names: ModelVariable[]) => firstSet(env, ...names);
  const proxy = {
    http: withScheme(first("http_proxy", "HTTP_PROXY")),
    https: withScheme(first("https_proxy", "HTTPS_PROXY")),
    exclude: first("no_proxy", "NO_PROXY"),
  };
  const baseUrl = first("CODELENS_MODEL_URL");
  if (baseUrl) {
    const context = first("CODELENS_MODEL_CONTEXT");
    return openAiCompatible({
      ...options,
      baseUrl,
      proxy,
      model: options.model ?? first("CODELENS_MODEL_NAME"),
      apiKey: first("CODELENS_MODEL_KEY"),
      contextTokens: context ? Number(context.replace(/[_,]/g, "")) : undefined,
    });
  }

  const apiKey = first("GEMINI_API_KEY", "GOOGLE_API_KEY");
  const useVertex = usesVertex(env);
  const gateways: ModelVariable[] = ["GOOGLE_GEMINI_BASE_URL"];
  if (useVertex) gateways.unshift("GOOGLE_VERTEX_BASE_URL");
  const unexpanded = ["CODELENS_MODEL_URL", ...gateways].find((name) => isPlaceholder(env[name]));
  if (unexpanded) {
    throw InputError.usage(
      `${unexpanded} holds a placeholder that was not expanded, so the code would go to Google in place of that server. Put the address itself there, or remove ${unexpanded}.`,
    );
  }
  const stray = SERVER_VARIABLES.find((name) => first(name));
  if (stray) {
    throw InputError.usage(
      `${stray} is set without CODELENS_MODEL_URL, so the code would go to Gemini. Set the URL, or unset ${stray}.`,
    );
  }
  const vertex = {
    project: first("GOOGLE_CLOUD_PROJECT"),
    location: first("GOOGLE_CLOUD_LOCATION"),
  };
  return gemini({
    ...options,
    apiKey,
    proxy,
    model: options.model ?? first("GEMINI_MODEL") ?? geminiModel,
    vertex: useVertex ? vertex : undefined,
    baseUrl: first(...gateways),
  });
}

/** curl and git take `host:port` for an HTTP proxy, so people set it that way. */
function withScheme(address: string | undefined): string | undefined {
  return address && !address.includes("://") ? `http://${address}` : address;
}
