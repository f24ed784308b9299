import type { Finding } from "@codelens/core";
import type { Block, Clarification } from "@codelens/core/questions";
import { mostThatFit } from "../../calls/pages.js";
import { type Call, jsonReply, type ReplyFormat } from "../../calls/tool.js";
import type { SkippedFile } from "../../inputs/gather-files.js";
import { numberProblems, problemBlocks } from "../review/report-view.js";

export interface AssistantResult {
  status: "success" | "requires_clarification" | "error";
  content: string;
  content_type: "text" | "markdown" | "json";
  metadata: {
    tool_name: string;
    model?: string;
    skipped_files?: SkippedFile[];
    original_request?: object;
    /** Beside a request for clarification, what was found without it. */
    findings?: Finding[];
    /** How many more of those there are than fit in the reply. */
    omitted_findings?: number;
    /** Gives the next page of a review that was cut. */
    cursor?: string;
  };
  /** For people; not sent. */
  blocks: Block[];
}

/** `{status, content, content_type, metadata}` in one text block. */
const assistantReplies: ReplyFormat = {
  success({ result, warnings }) {
    const { blocks: _blocks, metadata, ...reply } = result as AssistantResult;
    return jsonReply({
      ...reply,
      metadata: { ...metadata, ...(warnings.length > 0 && { warnings }) },
    });
  },
  failure: ({ message, kind, retryable }) =>
    jsonReply({
      status: "error",
      content: message,
      content_type: "text",
      metadata: { kind, retryable },
    }),
};

/** A result with no wrapper: text as it is, and anything else as JSON. */
export const bareReplies: ReplyFormat = {
  success: ({ result }) =>
    typeof result === "string" ? { data: result, text: result } : jsonReply(result),
  failure: assistantReplies.failure,
};

/** The fields that the six model tools have in common. */
export const ASSISTANT = {
  toolset: "assistant",
  replies: assistantReplies,
  work: "model",
  view: ({ blocks, metadata }: AssistantResult): Block[] => [
    ...(metadata.skipped_files ?? []).slice(0, 30).map(({ path, reason }) => ({
      warning: `Skipped ${path}: ${reason}.`,
    })),
    ...blocks,
  ],
  incomplete: ({ status }: AssistantResult) =>
    (({ success: undefined, requires_clarification: "partial", error: "failed" }) as const)[status],
} as const;

export function askForMore(
  clarification: Clarification,
  metadata: AssistantResult["metadata"],
  input: object,
  call: Call,
  findings: Finding[] = [],
): AssistantResult {
  const upTo = (amount: number): AssistantResult => ({
    status: "requires_clarification",
    content: JSON.stringify(clarification),
    content_type: "json",
    metadata: {
      ...metadata,
      ...(amount < findings.length && { omitted_findings: findings.length - amount }),
      ...(amount > 0 && { findings: findings.slice(0, amount) }),
      original_request: input,
    },
    blocks: [
      { heading: "The model needs more" },
      { text: clarification.question },
      { title: "Run it again with these files", list: clarification.files_needed },
      ...numberProblems(findings.slice(0, amount)).flatMap(problemBlocks),
    ],
  });
  return upTo(mostThatFit(findings.length, (amount) => call.fits(upTo(amount))));
}
