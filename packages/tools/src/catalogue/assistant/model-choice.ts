import * as z from "zod";
import { withModel } from "../../calls/models.js";
import type { Call } from "../../calls/tool.js";

const TIMEOUT_MS = 600_000;

export const CONTEXT_TOKENS = 1_000_000;
/** Some is held back for the instructions and the reply. */
export const INPUT_TOKENS = CONTEXT_TOKENS - 50_000;

export function modelInput(temperature: number, thinking: "medium" | "max" = "medium") {
  return {
    model: z.string().optional(),
    temperature: z
      .number()
      .min(0)
      .max(1)
      .default(temperature)
      .describe("Gemini 3 and later ignore it."),
    thinking_mode: z.enum(["minimal", "low", "medium", "high", "max"]).default(thinking),
  };
}

export type ModelInput = z.output<z.ZodObject<ReturnType<typeof modelInput>>>;

export const defaultModel = ({ session }: Call) => session.runtime.defaultModels.assistant;

/** The model that the call names, or else the assistant tools' default. */
export function chosenModel({ model, temperature, thinking_mode }: ModelInput, call: Call) {
  return withModel(call, {
    named: model?.trim(),
    model: defaultModel(call),
    temperature,
    thinking: thinking_mode,
    timeoutMs: TIMEOUT_MS,
  });
}
