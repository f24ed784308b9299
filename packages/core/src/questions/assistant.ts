import type { Change } from "@codelens/git";
import * as z from "zod";
import analyze from "../../prompts/assistant/analyze.md";
import preamble from "../../prompts/assistant/assistant.md";
import chat from "../../prompts/assistant/chat.md";
import debug from "../../prompts/assistant/debug.md";
import reviewFiles from "../../prompts/assistant/review-files.md";
import pending from "../../prompts/assistant/review-pending.md";
import thinkDeeper from "../../prompts/assistant/think-deeper.md";
import { redactText } from "../input/secrets/redact.js";
import { readReply } from "../model/reply/read-reply.js";
import type { Report } from "../report/report.js";
import { review } from "../review.js";
import { type Question, questionSchema } from "../reviewers/model/brief/reply.js";
import type { ModelReviewOptions, ReviewOptions } from "../reviewers/options.js";
import { askForText, type Details, type QuestionOptions, renderDetails } from "./ask.js";
import { listWholeFile, redactFiles, type TextFile } from "./file-subject.js";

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

const ADDENDA = { files: reviewFiles, pending };

/** The full review, of whole files or of work about to be committed, in which the model may ask for more. */
export async function reviewOrAsk(
  kind: keyof typeof ADDENDA,
  change: Change,
  options: ReviewOptions,
): Promise<{ report: Report; clarification?: Clarification }> {
  const questions: Question[] = [];
  const adapted: ModelReviewOptions = {
    ...options,
    addendum: ADDENDA[kind],
    onQuestion: (asked) => questions.push(asked),
  };
  const report = await review(change, adapted);
  if (questions.length === 0) return { report };
  const clarification = {
    question: redactText(questions.map(({ question }) => question).join("\n")),
    files_needed: [...new Set(questions.flatMap((asked) => asked.files_needed))],
    suggested_next_action: null,
  };
  return { report, clarification };
}
