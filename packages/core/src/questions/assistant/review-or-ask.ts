import type { Change } from "@codelens/git";
import files from "../../../prompts/assistant/review-files.md";
import pending from "../../../prompts/assistant/review-pending.md";
import { redactText } from "../../input/secrets/redact.js";
import type { ReviewOptions } from "../../options.js";
import type { Report } from "../../report/report.js";
import { review } from "../../review.js";
import type { Question } from "../../reviewers/model/brief/reply.js";
import type { ModelReviewOptions } from "../../reviewers/model/model-reviewer.js";
import type { Clarification } from "./consult.js";

const ADDENDA = { files, pending };

/** The full review, of whole files or of work about to be committed, in which the model may ask for more. */
export async function reviewOrAsk(
  kind: keyof typeof ADDENDA,
  change: Change,
  options: ReviewOptions,
): Promise<{ report: Report; clarification?: Clarification }> {
  const questions: Question[] = [];
  const adapted: ReviewOptions & Pick<ModelReviewOptions, "addendum" | "onQuestion"> = {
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
