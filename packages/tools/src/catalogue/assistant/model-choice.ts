import { ModelError } from "@codelens/core";
import type { QuestionOptions } from "@codelens/core/questions";
import * as z from "zod";
import { withModel } from "../../calls/models.js";
import type { Call } from "../../calls/tool.js";

/** Older clients send this by default, and Google has retired it. */
const RETIRED_DEFAULT = "gemini-2.5-pro-preview-06-05";
const TIMEOUT_MS = 600_000;

export const CONTEXT_TOKENS = 1_000_000;
/** Some is held back for the instructions and the reply. */
export const INPUT_TOKENS = CONTEXT_TOKENS - 50_000;
export const CHARS_PER_TOKEN = 4;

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

export const defaultModel = ({ session }: Call) => session.host.defaultModels.assistant;

/** Runs `work` with the model that the call chooses. */
export async function withChosenModel<T>(
  input: ModelInput,
  call: Call,
  work: (options: QuestionOptions) => Promise<T>,
): Promise<T> {
  const { temperature, thinking_mode: thinking } = input;
  const attempt = (named?: string) =>
    work(
      withModel(call, {
        named,
        model: defaultModel(call),
        temperature,
        thinking,
        timeoutMs: TIMEOUT_MS,
      }),
    );
  try {
    return await attempt(input.model?.trim());
  } catch (error) {
    if (
      input.model !== RETIRED_DEFAULT ||
      !(error instanceof ModelError && error.code === "unknown-model")
    )
      throw error;
    call.warnings.push(`${RETIRED_DEFAULT} is retired, so ${defaultModel(call)} answered.`);
    return attempt();
  }
}
