import {
  type GenerateContentParameters,
  type GenerateContentResponse,
  GoogleGenAI,
  type GoogleGenAIOptions,
} from "@google/genai";
import { redactText } from "../../input/secrets/redact.js";
import { withContext } from "../client/conversation.js";
import type { ListedModel } from "../model.js";
import { ModelError } from "../model-error.js";
import { type Answer, readAnswer, tokensOf } from "./answer.js";
import { generateInBatch } from "./batch.js";
import { contextCache } from "./context-cache.js";
import type { GeminiSettings } from "./options.js";
import { type GeminiRequest, requestConfig, toContent } from "./request.js";
import { type Transport, transport } from "./transport.js";

/** Each method tries once. */
export interface Connection {
  send(settings: GeminiSettings, request: GeminiRequest): Promise<Answer>;
  listModels(settings: GeminiSettings, signal?: AbortSignal): Promise<ListedModel[]>;
}

const MAX_LISTED_MODELS = 2000;

export function connect(account: GeminiSettings): Connection {
  const client = new GoogleGenAI(clientOptions(account));
  const redact = (text: string) => redactText(text, account.apiKey ? [account.apiKey] : []);
  const run = transport(account, redact);
  const hold = contextCache(client);

  function generate({ batch }: GeminiSettings, parameters: GenerateContentParameters) {
    if (batch) return generateInBatch(client, parameters, { ...batch, redact });
    // Left on, the SDK resends a cut reply without limit, and each is billed.
    const config = { ...parameters.config, automaticContinuation: false };
    return client.models.generateContent({ ...parameters, config });
  }

  async function ask(settings: GeminiSettings, request: GeminiRequest, via: Transport) {
    const { model, contextCacheSeconds } = settings;
    const { context, messages } = request;
    const config = { ...requestConfig(settings, request), ...via };
    if (context && contextCacheSeconds) {
      // Gemini wants the instructions and the tools inside the cached content, and not beside it.
      const { systemInstruction, tools, toolConfig, ...rest } = config;
      const shared = [toContent({ role: "user", text: context })];
      const held = { ...via, systemInstruction, tools, toolConfig, contents: shared };
      const ttl = `${contextCacheSeconds}s`;
      const { name, forget } = await hold({ model, config: { ...held, ttl } });
      const contents = messages.map(toContent);
      const cached = { model, contents, config: { ...rest, cachedContent: name } };
      try {
        if (name) return await generate(settings, cached);
      } catch (error) {
        // The entry may have been deleted, or may have expired early.
        if (!(error instanceof ModelError && [400, 403, 404].includes(error.status ?? 0)))
          throw error;
        forget();
      }
    }
    return generate(settings, { model, contents: withContext(request).map(toContent), config });
  }

  return {
    async send(settings, request) {
      let sent = false;
      let response: GenerateContentResponse | undefined;
      const { timeoutMs } = settings.batch ?? settings;
      const onSend = () => {
        sent = true;
      };
      try {
        const options = { model: settings.model, timeoutMs, signal: request.signal, onSend };
        response = await run(options, (via) => ask(settings, request, via));
        return readAnswer(response);
      } finally {
        if (sent) request.onCall?.(tokensOf(response));
      }
    },

    listModels: ({ model, timeoutMs }, signal) =>
      run({ model, timeoutMs, signal }, async (via) => {
        const models: ListedModel[] = [];
        let seen = 0;
        for await (const found of await client.models.list({ config: { ...via, pageSize: 100 } })) {
          // For an empty page the SDK yields `undefined`.
          const { name = "", displayName = name, description = "", supportedActions } = found ?? {};
          if (name && supportedActions?.includes("generateContent") !== false) {
            models.push({ name, displayName, description });
          }
          if (++seen >= MAX_LISTED_MODELS) break;
        }
        return models;
      }),
  };
}

/** Sets every option, or the SDK would take it from the environment. */
function clientOptions({ apiKey, vertex, baseUrl }: GeminiSettings): GoogleGenAIOptions {
  if (!vertex) {
    const httpOptions = { baseUrl: baseUrl || "https://generativelanguage.googleapis.com" };
    return { enterprise: false, apiKey, httpOptions };
  }
  const { project, location = "global" } = vertex;
  const account = project
    ? { project, location, googleAuthOptions: { projectId: project } }
    : { apiKey };
  return { enterprise: true, ...account, httpOptions: baseUrl ? { baseUrl } : {} };
}
