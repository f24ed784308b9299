import * as z from "zod";
import analyze from "../../../prompts/assistant/analyze.md";
import preamble from "../../../prompts/assistant/assistant.md";
import chat from "../../../prompts/assistant/chat.md";
import debug from "../../../prompts/assistant/debug.md";
import thinkDeeper from "../../../prompts/assistant/think-deeper.md";
import { readReply } from "../../model/reply/read-reply.js";
import { questionSchema } from "../../reviewers/model/brief/reply.js";
import { askForText, type Details, type QuestionOptions, renderDetails } from "../ask/ask.js";
import { listWholeFile, redactFiles, type TextFile } from "../ask/whole-files.js";

const ROLES = { chat, thinkDeeper, debug, analyze };

const clarificationSchema = questionSchema.extend({
  status: z.literal("requires_clarification"),
  suggested_next_action: z.record(z.string(), z.unknown()).nullable().catch(null),
});

export type Clarification = Omit<z.infer<typeof clarificationSchema>, "status">;

export interface Consultation {
  role: keyof typeof ROLES;
  details: Details;
  files: readonly TextFile[];
  leftOut: readonly { path: string; reason: string }[];
}

/** Free text, since long Markdown suffers inside JSON. Not cached: asking again is for a second opinion. */
export async function consult(
  { role, details, files, leftOut }: Consultation,
  options: QuestionOptions,
): Promise<{ answer: string } | { clarification: Clarification }> {
  const { sources, redact } = redactFiles(files);
  const prompt = [
    ...sources.map(listWholeFile),
    ...leftOut.map(({ path, reason }) => `NOT SHOWN ${JSON.stringify(path)} (${reason})\n`),
    `REQUEST\n${renderDetails(details, redact)}`,
  ].join("\n");
  const { text } = await askForText({ system: `${preamble}\n${ROLES[role]}`, prompt }, options);
  const answer = redact(text);
  const read = readReply(answer, clarificationSchema);
  if (!("value" in read)) return { answer };
  const { status: _status, ...clarification } = read.value;
  return { clarification };
}
