import * as z from "zod";
import { optionalModel } from "../../calls/models.js";
import { cursorInput, readPage } from "../../calls/pages.js";
import { defineTool } from "../../calls/tool.js";
import { reviewRepository } from "../../review/review-repository.js";
import { PAGING_TOOL, type ReportPage } from "./report-pages.js";
import { reportReply } from "./report-reply.js";
import { finishReview, selectionInput, toReviewOptions } from "./whole-review.js";

const OTHER_MODELS = "GEMINI_API_KEY to turn Gemini on, or CODELENS_MODEL_URL for a local model.";
const BE_THE_MODEL = `No model has read this change, and you can be the model: call review_brief with the same input, then review_submit. Or the user can set ${OTHER_MODELS}`;

export const reviewChanges = defineTool({
  name: "review_changes",
  toolset: "review",
  description:
    "Start here to review code. With no input it reviews all work not yet on the default branch, of any size, and returns findings with checked lines and fixes. Give at most one of base, staged, unstaged, commit and diff. With no API key it still finds secrets, API changes and what the change breaks in other files.",
  input: selectionInput.extend({
    noModel: z.boolean().optional().describe("Run only the built-in checks."),
    cursor: cursorInput,
  }),
  ...reportReply("E_REVIEW_CHANGES"),
  work: "model",
  worksWithoutModel: true,
  paths: ["paths", "analyzerReports"],

  async run({ noModel, cursor, ...selection }, call) {
    if (cursor) return readPage<ReportPage>(call, PAGING_TOOL, cursor);
    const { root, options } = await toReviewOptions(selection, call);
    const report = await reviewRepository(root, {
      ...options,
      model: ({ model, thinking }) =>
        noModel ? undefined : optionalModel(call, { model, thinking }),
    });
    if (!noModel && report.usage.model === null) {
      const hasBrief = call.session.runtime.tools.includes("review_brief");
      call.warnings.push(hasBrief ? BE_THE_MODEL : `Set ${OTHER_MODELS}`);
    }
    return finishReview(call, root, report);
  },
});
