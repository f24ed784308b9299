import type { Finding } from "@codelens/core";
import type { Block, Clarification } from "@codelens/core/questions";
import { jsonReply, type ReplyFormat } from "../../calls/tool.js";
import type { SkippedFile } from "../../inputs/gather-files.js";
import { findingBlocks } from "../review/report-view.js";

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
  };
  /** For people; not sent. */
  blocks: Block[];
}

/** `{status, content, content_type, metadata}` in one text block. */
const assistantReplies: ReplyFormat = {
  prepare: (args) => Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null)),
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
  findings: Finding[] = [],
): AssistantResult {
  return {
    status: "requires_clarification",
    content: JSON.stringify(clarification),
    content_type: "json",
    metadata: { ...metadata, original_request: input, ...(findings.length > 0 && { findings }) },
    blocks: [
      { heading: "The model needs more" },
      { text: clarification.question },
      { title: "Run it again with these files", list: clarification.files_needed },
      ...findings.flatMap(findingBlocks),
    ],
  };
}
