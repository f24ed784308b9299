import {
  type Content,
  type GenerateContentConfig,
  type GenerateContentResponse,
  GoogleGenAI,
  type GoogleGenAIOptions,
  HarmBlockThreshold,
  HarmCategory,
  ThinkingLevel,
} from "@google/genai";
import type { ModelRequest } from "../model/model.js";
import { cancelled, ModelError } from "../model/model-error.js";
import { redactText } from "../secrets/redact.js";
import { type Answer, readAnswer, tokensOf } from "./answer.js";
import { createFetch } from "./http.js";
import type { GeminiSettings } from "./options.js";
import { toResponseSchema } from "./response-schema.js";

export type Turn = Content;

/** Sends one request, once. */
export type Connection = (request: ModelRequest<unknown>, turns: Turn[]) => Promise<Answer>;

/** Thinking counts toward this too. It bounds what one call can cost. */
const MAX_OUTPUT_TOKENS = 32_768;

const LEVELS = { low: ThinkingLevel.LOW, medium: ThinkingLevel.MEDIUM, high: ThinkingLevel.HIGH };

/** A review has to be able to describe an exploit, or read a list of banned words. */
const SAFETY_SETTINGS = [
  HarmCategory.HARM_CATEGORY_DANGEROUS_CONTENT,
  HarmCategory.HARM_CATEGORY_HARASSMENT,
  HarmCategory.HARM_CATEGORY_HATE_SPEECH,
  HarmCategory.HARM_CATEGORY_SEXUALLY_EXPLICIT,
].map((category) => ({ category, threshold: HarmBlockThreshold.BLOCK_NONE }));

export function connect(settings: GeminiSettings): Connection {
  const client = new GoogleGenAI(clientOptions(settings));
  const clean = (text: string) => redactText(text, settings.apiKey ? [settings.apiKey] : []);
  const http = createFetch(settings, clean);

  return async (request, contents) => {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), settings.timeoutMs);
    const signal = AbortSignal.any([deadline.signal, ...(request.signal ? [request.signal] : [])]);
    let sent = false;
    let response: GenerateContentResponse | undefined;
    const config: GenerateContentConfig = {
      ...generationConfig(settings, request),
      abortSignal: signal,
      httpOptions: {
        fetch(url, init) {
          sent = true;
          return http(url, init);
        },
      },
    };
    try {
      const call = client.models.generateContent({ model: settings.model, contents, config });
      response = await unlessAborted(call, signal);
      return readAnswer(response);
    } catch (error) {
      if (request.signal?.aborted) throw cancelled();
      if (deadline.signal.aborted) throw timedOut(settings.timeoutMs);
      if (error instanceof ModelError) throw error;
      throw sent ? notGemini() : signInFailed(clean((error as Error).message));
    } finally {
      clearTimeout(timer);
      if (sent) request.onCall?.(tokensOf(response));
    }
  };
}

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

function generationConfig(settings: GeminiSettings, request: ModelRequest<unknown>) {
  return {
    systemInstruction: request.system,
    responseMimeType: "application/json",
    responseJsonSchema: toResponseSchema(request.schema),
    thinkingConfig: { thinkingLevel: LEVELS[settings.thinking] },
    maxOutputTokens: MAX_OUTPUT_TOKENS,
    safetySettings: SAFETY_SETTINGS,
    // Left on, the SDK resends a cut reply without limit, and each is billed.
    automaticContinuation: false,
  } satisfies GenerateContentConfig;
}

/** The SDK does not watch the signal while it signs in to Google Cloud. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

function timedOut(ms: number): ModelError {
  const message = `Gemini timed out: no reply within ${ms / 1000} s. Raise the timeout or lower the thinking level.`;
  return new ModelError("timeout", message);
}

function notGemini(): ModelError {
  const message =
    "The server's answer is not a Gemini reply. Check the base URL and the proxy settings.";
  return new ModelError("unavailable", message);
}

function signInFailed(reason: string): ModelError {
  const message = `Cannot sign in to Google (${reason}). For Vertex AI, run gcloud auth application-default login.`;
  return new ModelError("auth", message);
}
