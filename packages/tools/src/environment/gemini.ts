import { type Gemini, type GeminiOptions, gemini } from "@codelens/core";

export type Environment = Readonly<Record<string, string | undefined>>;

/** The Gemini model that the usual variables describe, or `undefined` when they turn none on. */
export function geminiFromEnvironment(
  env: Environment,
  options: GeminiOptions = {},
): Gemini | undefined {
  const first = (...names: string[]) => names.map((name) => env[name]?.trim()).find(Boolean);
  const apiKey = first("GEMINI_API_KEY", "GOOGLE_API_KEY");
  const useVertex = /^(true|1)$/i.test(
    first("GOOGLE_GENAI_USE_ENTERPRISE", "GOOGLE_GENAI_USE_VERTEXAI") ?? "",
  );
  if (!apiKey && !useVertex) return undefined;
  const vertex = {
    project: first("GOOGLE_CLOUD_PROJECT"),
    location: first("GOOGLE_CLOUD_LOCATION"),
  };
  return gemini({
    apiKey,
    vertex: useVertex ? vertex : undefined,
    baseUrl: first(...(useVertex ? ["GOOGLE_VERTEX_BASE_URL"] : []), "GOOGLE_GEMINI_BASE_URL"),
    proxy: {
      http: withScheme(first("http_proxy", "HTTP_PROXY")),
      https: withScheme(first("https_proxy", "HTTPS_PROXY")),
      exclude: first("no_proxy", "NO_PROXY"),
    },
    ...options,
  });
}

/** curl and git take `host:port` for an HTTP proxy, so people set it that way. */
function withScheme(address: string | undefined): string | undefined {
  return address && !address.includes("://") ? `http://${address}` : address;
}
