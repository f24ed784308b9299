import {
  type GenerateContentConfig,
  HarmBlockThreshold,
  HarmCategory,
  type ThinkingConfig,
  ThinkingLevel,
} from "@google/genai";
import type { ZodType } from "zod";
import type { TextRequest } from "../model.js";
import { toResponseSchema } from "../reply/json-schema.js";
import type { GeminiSettings } from "./options.js";

export type Request = TextRequest & { schema?: ZodType };

/** Thinking counts toward this too. It bounds what one call can cost. */
const MAX_OUTPUT_TOKENS = 32_768;

const CATEGORIES = [
  HarmCategory.HARM_CATEGORY_DANGEROUS_CONTENT,
  HarmCategory.HARM_CATEGORY_HARASSMENT,
  HarmCategory.HARM_CATEGORY_HATE_SPEECH,
  HarmCategory.HARM_CATEGORY_SEXUALLY_EXPLICIT,
];

const TOOLS = { "code-execution": { codeExecution: {} }, search: { googleSearch: {} } };

const THINKING = {
  minimal: { budget: 128, level: ThinkingLevel.LOW },
  low: { budget: 2048, level: ThinkingLevel.LOW },
  medium: { budget: 8192, level: ThinkingLevel.MEDIUM },
  high: { budget: 16_384, level: ThinkingLevel.HIGH },
  max: { budget: 32_768, level: ThinkingLevel.HIGH },
};

export function requestConfig(settings: GeminiSettings, request: Request): GenerateContentConfig {
  // A review has to be able to describe an exploit, or read a list of banned words.
  const threshold = HarmBlockThreshold[settings.harmThreshold ?? "BLOCK_NONE"];
  // From Gemini 3 on, temperature is deprecated and thinking goes by level.
  const isOlder = /gemini-[12]\./.test(settings.model);
  const thinking = isOlder ? thinkingBudget(settings) : thinkingLevel(settings);
  return {
    systemInstruction: request.system,
    ...(request.schema && {
      responseMimeType: "application/json",
      // With no bounds on lists: they count against an unpublished budget, and over it comes a bare 400.
      responseJsonSchema: toResponseSchema(request.schema),
    }),
    ...(request.tool && { tools: [TOOLS[request.tool]] }),
    ...(isOlder && { temperature: settings.temperature }),
    thinkingConfig: thinking && { ...thinking, includeThoughts: settings.onThoughts && true },
    maxOutputTokens: MAX_OUTPUT_TOKENS * (settings.thinking === "max" ? 2 : 1),
    // Newer projects log each request unless told not to. Vertex AI refuses the field.
    ...(!settings.vertex && { store: false }),
    safetySettings: CATEGORIES.map((category) => ({ category, threshold })),
  };
}

function thinkingLevel({ model, thinking }: GeminiSettings): ThinkingConfig {
  const isMinimal = thinking === "minimal" && /gemini-3-flash/.test(model);
  return { thinkingLevel: isMinimal ? ThinkingLevel.MINIMAL : THINKING[thinking].level };
}

function thinkingBudget({ model, thinking }: GeminiSettings): ThinkingConfig | undefined {
  if (!model.includes("gemini-2.5")) return undefined;
  const least = model.includes("flash-lite") ? 512 : 128;
  const most = model.includes("flash") ? 24_576 : 32_768;
  return { thinkingBudget: Math.min(most, Math.max(least, THINKING[thinking].budget)) };
}
