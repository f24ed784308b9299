import {
  type CreateCachedContentParameters,
  type GenerateContentParameters,
  type GenerateContentResponse,
  GoogleGenAI,
  type GoogleGenAIOptions,
} from "@google/genai";
import { hashOf } from "../../input/hash.js";
import { redactText } from "../../input/secrets/redact.js";
import { withContext } from "../client/conversation.js";
import type { ListedModel } from "../model.js";
import { ModelError } from "../model-error.js";
import { readAnswer, tokensOf } from "./answer.js";
import { generateInBatch } from "./batch.js";
import type { GeminiSettings } from "./options.js";
import { type GeminiRequest, requestConfig, toContent } from "./request.js";
import { type Transport, transport } from "./transport.js";

const MAX_LISTED_MODELS = 2000;

/** The SDK's client. Each method tries once. */
export function connect(account: GeminiSettings) {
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
    async send(settings: GeminiSettings, request: GeminiRequest) {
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

    listModels: ({ model, timeoutMs }: GeminiSettings, signal?: AbortSignal) =>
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

/** An entry is not used this close to its end. */
const MARGIN = 0.9;
const MAX_ENTRIES = 100;

/** Remembers what Gemini holds in its context cache, and what it declined to hold. */
function contextCache({ caches }: GoogleGenAI) {
  const entries = new Map<string, { name: Promise<string | undefined>; until: number }>();

  /** Gives no name where the model has no explicit caching, or the context is too short for it. */
  return async function hold({ model, config = {} }: CreateCachedContentParameters) {
    const { systemInstruction, contents, tools, toolConfig } = config;
    const key = hashOf(model, systemInstruction, contents, tools, toolConfig);
    let entry = entries.get(key);
    if (!entry || entry.until < Date.now()) {
      const name = caches.create({ model, config }).then(
        (created) => created.name,
        () => void (config.abortSignal?.aborted && entries.delete(key)),
      );
      entry = { name, until: Date.now() + Number.parseFloat(config.ttl ?? "0") * 1000 * MARGIN };
      entries.set(key, entry);
      if (entries.size > MAX_ENTRIES) entries.delete(entries.keys().next().value ?? "");
    }
    return { name: await entry.name, forget: () => entries.delete(key) };
  };
}
