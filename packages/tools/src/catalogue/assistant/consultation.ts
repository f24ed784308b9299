import {
  BYTES_PER_TOKEN,
  type Consultation,
  consult,
  type Details,
} from "@codelens/core/questions";
import * as z from "zod";
import type { Call } from "../../calls/tool.js";
import { ToolError } from "../../calls/tool-error.js";
import { gatherFiles } from "../../inputs/gather-files.js";
import { projectRoots } from "../../inputs/roots.js";
import { chosenModel, INPUT_TOKENS, type ModelInput } from "./model-choice.js";
import { type AssistantResult, askForMore } from "./replies.js";

export const files = z
  .array(z.string())
  .max(10_000)
  .describe("Absolute paths of files or folders.");

/** The files that fit beside the call's own text. */
export async function filesFor(entries: string[], details: Details, call: Call) {
  const room = INPUT_TOKENS * BYTES_PER_TOKEN - Object.values(details).join("").length;
  if (room < 0) {
    throw new ToolError(
      "budget",
      `The input is too large: the limit is ${INPUT_TOKENS} tokens, at ${BYTES_PER_TOKEN} characters each. Shorten it.`,
    );
  }
  const roots = entries.length > 0 ? await projectRoots(call) : [];
  const gathered = await gatherFiles(roots, entries, room, call);
  call.progress(1, "Read the files");
  return gathered;
}

export function requireSome({ files, skipped }: Awaited<ReturnType<typeof filesFor>>): void {
  if (files.length > 0) return;
  const reasons = skipped.slice(0, 10).map(({ path, reason }) => `${path}: ${reason}`);
  throw new ToolError(
    "validation",
    `files: there is none to read. ${reasons.join("; ") || "The folders hold no source file"}.`,
  );
}

interface Question extends Pick<Consultation, "role" | "details"> {
  tool: string;
  needsFiles?: boolean;
}

export async function runConsultation(
  { tool, role, details, needsFiles }: Question,
  input: ModelInput & { files?: string[] },
  call: Call,
): Promise<AssistantResult> {
  const gathered = await filesFor(input.files ?? [], details, call);
  if (needsFiles) requireSome(gathered);
  const { files, skipped } = gathered;
  const options = chosenModel(input, call);
  const reply = await consult({ role, details, files, leftOut: skipped.slice(0, 200) }, options);
  const metadata = { tool_name: tool, model: options.model.name, skipped_files: skipped };
  if ("clarification" in reply) return askForMore(reply.clarification, metadata, input);
  return {
    status: "success",
    content: reply.answer,
    content_type: "markdown",
    metadata,
    blocks: [{ markdown: reply.answer }],
  };
}
