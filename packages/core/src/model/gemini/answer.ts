import type { Content, GenerateContentResponse, Part } from "@google/genai";
import type { CodeRun, TextReply, TokenCounts } from "../model.js";
import { ModelError } from "../model-error.js";
import { readCitations } from "./citations.js";

export interface Answer extends TextReply {
  thoughts: string;
  /** The model's turn as it came, for sending back. */
  turn: Content;
}

const BLOCKING = new Set(["SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII"]);

/** A blocked or cut reply arrives as HTTP 200. Only the finish reason `STOP` is a whole one. */
export function readAnswer(response: GenerateContentResponse): Answer {
  const blockReason = response.promptFeedback?.blockReason;
  if (blockReason) {
    const facts = { finishReason: blockReason };
    throw new ModelError("blocked", `Gemini blocked the request (${blockReason}).`, facts);
  }
  const candidate = response.candidates?.[0];
  const finishReason: string | undefined = candidate?.finishReason;
  const facts = { finishReason };
  if (finishReason === "MAX_TOKENS" || finishReason === "CONTINUATION") {
    const message = `Gemini's reply was cut off (${finishReason}). Try a lower thinking level.`;
    throw new ModelError("truncated", message, facts);
  }
  if (finishReason && BLOCKING.has(finishReason)) {
    throw new ModelError("blocked", `Gemini withheld its reply (${finishReason}).`, facts);
  }
  if (finishReason !== "STOP") {
    const message = `Gemini did not finish its reply (${finishReason ?? "no finish reason"}).`;
    throw new ModelError("unfinished", message, facts);
  }
  const turn = candidate?.content ?? {};
  const parts = turn.parts ?? [];
  const textOf = (chosen: Part[]) => chosen.map((part) => part.text ?? "").join("");
  return {
    text: textOf(parts.filter((part) => !part.thought)),
    thoughts: textOf(parts.filter((part) => part.thought)),
    runs: readRuns(parts),
    citations: readCitations(parts, candidate?.groundingMetadata),
    grounding: { ...candidate?.groundingMetadata },
    turn,
  };
}

/** Each result follows its code. Code with no result did not run. */
function readRuns(parts: Part[]): CodeRun[] {
  const runs: CodeRun[] = [];
  for (const { executableCode, codeExecutionResult: result } of parts) {
    if (executableCode) runs.push({ code: executableCode.code ?? "" });
    if (!result) continue;
    const open = runs.at(-1)?.result ? undefined : runs.pop();
    const { outcome = "OUTCOME_UNSPECIFIED", output = "" } = result;
    runs.push({ code: open?.code ?? "", result: { outcome, output } });
  }
  return runs;
}

export function tokensOf(response: GenerateContentResponse | undefined): TokenCounts {
  const usage = response?.usageMetadata;
  return {
    inputTokens: (usage?.promptTokenCount ?? 0) + (usage?.toolUsePromptTokenCount ?? 0),
    outputTokens: (usage?.candidatesTokenCount ?? 0) + (usage?.thoughtsTokenCount ?? 0),
  };
}
