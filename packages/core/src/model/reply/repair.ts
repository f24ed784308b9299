import repairPrompt from "../../../prompts/repair.md";
import type { AssistantMessage, Message, ModelRequest, TurnRequest } from "../model.js";
import { ModelError } from "../model-error.js";
import { Draft } from "./draft.js";
import { extractJson } from "./json.js";

export interface RepairLimits {
  /** Who answers, for the error. */
  speaker: string;
  repairs: number;
  maxProblemChars: number;
}

/**
 * Takes turns until an answer fits the schema. An empty one is asked for again with no correction.
 * The entries of a list that fit are kept through every repair, and stand if the repairs fail.
 */
export async function askUntilValid<T>(
  turn: (request: TurnRequest) => Promise<AssistantMessage>,
  request: TurnRequest & Pick<ModelRequest<T>, "schema" | "onRejected">,
  { speaker, repairs, maxProblemChars }: RepairLimits,
): Promise<T> {
  const draft = new Draft<T>(request.schema);
  let correction: Message[] = [];
  try {
    for (let made = 0; ; made++) {
      const answer = await turn({ ...request, messages: [...request.messages, ...correction] });
      const text = extractJson(answer.text);
      const problem = draft.add(text)?.slice(0, maxProblemChars);
      if (problem === undefined) break;
      if (made >= repairs) {
        throw new ModelError("invalid-reply", `${speaker}'s reply was unusable: ${problem}.`);
      }
      const complaint = repairPrompt.replace("{{problem}}", () => problem);
      correction = text
        ? [
            { ...answer, text },
            { role: "user", text: complaint },
          ]
        : [];
    }
  } catch (error) {
    if (!draft.isUsable) throw error;
  }
  for (const entry of draft.rejected) request.onRejected?.(entry);
  return draft.value;
}
