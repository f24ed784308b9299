import {
  type Content,
  type GenerateContentParameters,
  type GenerateContentResponse,
  GoogleGenAI,
  type GoogleGenAIOptions,
} from "@google/genai";
import { redactText } from "../../input/secrets/redact.js";
import type { ListedModel } from "../model.js";
import { ModelError } from "../model-error.js";
import { type Answer, readAnswer, tokensOf } from "./answer.js";
import { generateInBatch } from "./batch.js";
import { contextCache } from "./context-cache.js";
import { exchange, type Transport } from "./exchange.js";
import { createFetch } from "./http.js";
import type { GeminiSettings } from "./options.js";
import { type Request, requestConfig } from "./request-config.js";

export type Turn = Content;

/** Each method tries once. */
export interface Connection {
  /** `later` holds the turns that follow the request's own prompt. */
  send(settings: GeminiSettings, request: Request, later: Turn[]): Promise<Answer>;
  listModels(settings: GeminiSettings, signal?: AbortSignal): Promise<ListedModel[]>;
}

const MAX_LISTED_MODELS = 2000;

export function connect(account: GeminiSettings): Connection {
  const client = new GoogleGenAI(clientOptions(account));
  const clean = (text: string) => redactText(text, account.apiKey ? [account.apiKey] : []);
  const fetchFor = createFetch(account, clean);
  const hold = contextCache(client);

  function generate({ batch }: GeminiSettings, parameters: GenerateContentParameters) {
    if (batch) return generateInBatch(client, parameters, { ...batch, clean });
    // Left on, the SDK resends a cut reply without limit, and each is billed.
    const config = { ...parameters.config, automaticContinuation: false };
    return client.models.generateContent({ ...parameters, config });
  }

  async function ask(settings: GeminiSettings, request: Request, later: Turn[], via: Transport) {
    const { model, contextCacheSeconds } = settings;
    const { context, prompt } = request;
    const config = { ...requestConfig(settings, request), ...via };
    if (context && contextCacheSeconds) {
      // Gemini wants the instructions inside the cached content, and not beside it.
      const { systemInstruction, ...rest } = config;
      const held = { ...via, systemInstruction, contents: [userTurn(context)] };
      const { name, forget } = await hold({
        model,
        config: { ...held, ttl: `${contextCacheSeconds}s` },
      });
      const contents = [userTurn(prompt), ...later];
      try {
        if (name)
          return await generate(settings, {
            model,
            contents,
            config: { ...rest, cachedContent: name },
          });
      } catch (error) {
        // The entry may have been deleted, or may have expired early.
        if (!(error instanceof ModelError && [400, 403, 404].includes(error.status ?? 0)))
          throw error;
        forget();
      }
    }
    const contents = [userTurn(context ? `${context}\n${prompt}` : prompt), ...later];
    return generate(settings, { model, contents, config });
  }

  return {
    async send(settings, request, later) {
      let sent = false;
      let response: GenerateContentResponse | undefined;
      const http = fetchFor(settings.model);
      const counted: typeof fetch = (url, init) => {
        sent = true;
        return http(url, init);
      };
      const timeoutMs = settings.batch?.timeoutMs ?? settings.timeoutMs;
      try {
        const terms = { fetch: counted, timeoutMs, signal: request.signal, clean };
        response = await exchange(terms, (via) => ask(settings, request, later, via));
        return readAnswer(response);
      } finally {
        if (sent) request.onCall?.(tokensOf(response));
      }
    },

    listModels: ({ model, timeoutMs }, signal) =>
      exchange({ fetch: fetchFor(model), timeoutMs, signal, clean }, async (via) => {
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

const userTurn = (text: string): Turn => ({ role: "user", parts: [{ text }] });

/** Says everything outright, or the SDK would take it from the environment. */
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
