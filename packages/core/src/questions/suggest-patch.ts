import type { FileReader } from "@codelens/git";
import * as z from "zod";
import instructions from "../../prompts/questions/patch.md";
import { tryPatch } from "../findings/fixes/try-patch.js";
import { ask, type Details, type QuestionOptions, text } from "./ask.js";
import type { DiffSubject } from "./diff-subject.js";

const MAX_PATCH_CHARS = 60_000;

// The patch has no limit here, since trimming it would change the code.
const schema = z.object({
  summary: text(1000, 10),
  patch: z.string().min(10).describe("A unified diff."),
  validationChecklist: z.array(text(300, 6)).min(1).max(12),
});

export const suggestedPatchSchema = schema.extend({
  applies: z.boolean().describe("Whether the patch was tried, and fits."),
  trial: z.string().describe("What it was tried against, or why it could not be."),
});

/** `read` gives the files on disk, which are used for the trial alone and never sent. */
export async function suggestPatch(
  subject: DiffSubject,
  details: Details,
  { read, ...options }: QuestionOptions & { read?: FileReader },
): Promise<z.infer<typeof suggestedPatchSchema>> {
  const attempt = async (patch: string) => {
    const outcome = await tryPatch(patch, subject.change, subject.redact, read);
    const isTooLong = "patch" in outcome && outcome.patch.length > MAX_PATCH_CHARS;
    return isTooLong ? { problem: "it is too long, and is cut here" } : outcome;
  };
  const keep = async ({ patch }: { patch: string }) => "patch" in (await attempt(patch));
  const reply = await ask(subject, instructions, schema, details, { ...options, keep });
  const outcome = await attempt(reply.patch);
  const applies = "patch" in outcome;
  const trial = applies
    ? `The patch was tried against ${outcome.against}, and applies on top of the change. No test was run.${outcome.lacksContext ? " The diff shows nothing after the edit, so use git apply --unidiff-zero." : ""}`
    : `The patch could not be verified: ${outcome.problem.slice(0, 300)}. Check it by hand.`;
  return {
    ...reply,
    // Some clients show only the summary.
    summary: `${reply.summary.slice(0, 999 - trial.length)} ${trial}`,
    patch: applies ? outcome.patch : reply.patch.slice(0, MAX_PATCH_CHARS),
    applies,
    trial,
  };
}
