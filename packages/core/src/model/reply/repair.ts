import repairPrompt from "../../../prompts/repair.md";
import type { ModelRequest } from "../model.js";
import { ModelError } from "../model-error.js";
import { Draft } from "./draft.js";

/** An unusable answer, and what to tell the model about it. */
export interface Correction<A> {
  answer: A;
  complaint: string;
}

interface Terms {
  /** Who answers, for the error. */
  speaker: string;
  repairs: number;
  maxProblemChars: number;
}

/**
 * Asks until an answer fits the schema. An empty one is asked for again with no correction. The
 * entries of a list that fit are kept through every repair, and stand if the repairs fail.
 */
export async function askUntilValid<T, A extends { text: string }>(
  ask: (correction?: Correction<A>) => Promise<A>,
  { schema, onRejected }: Pick<ModelRequest<T>, "schema" | "onRejected">,
  { speaker, repairs, maxProblemChars }: Terms,
): Promise<T> {
  let correction: Correction<A> | undefined;
  const draft = new Draft(schema);
  try {
    for (let made = 0; ; made++) {
      const answer = await ask(correction);
      const problem = draft.add(answer.text)?.slice(0, maxProblemChars);
      if (problem === undefined) break;
      if (made >= repairs) {
        throw new ModelError("invalid-reply", `${speaker}'s reply was unusable: ${problem}.`);
      }
      const complaint = repairPrompt.replace("{{problem}}", () => problem);
      correction = answer.text ? { answer, complaint } : undefined;
    }
  } catch (error) {
    if (!draft.isUsable) throw error;
  }
  for (const entry of draft.rejected) onRejected?.(entry);
  return draft.value;
}
