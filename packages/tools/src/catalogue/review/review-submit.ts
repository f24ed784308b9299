import { submissionSchema } from "@codelens/core/questions";
import { isRecord, parseJson } from "@codelens/findings";
import * as z from "zod";
import { defineTool } from "../../calls/tool.js";
import { resolveInRoots } from "../../inputs/roots.js";
import { submitRepositoryReview } from "../../review/review-repository.js";
import { loadBrief } from "../../review/saved-briefs.js";
import { reportReply } from "./report-reply.js";
import { finishReview, forCall } from "./whole-review.js";

export const reviewSubmit = defineTool({
  name: "review_submit",
  toolset: "review",
  description:
    "Hand in your findings for every part of a review_brief, before you edit any file. Checks each against the code, adds the built-in checks, and returns the report.",
  input: submissionSchema
    .extend({
      // Not every client takes an object as a field, so it is declared as text. An object works too.
      overview: z
        .preprocess((value) => (isRecord(value) ? JSON.stringify(value) : value), z.string())
        .optional()
        .describe("Only if the brief asks for one: that object, as JSON text."),
    })
    .strict(),
  ...reportReply("E_REVIEW_SUBMIT"),
  work: "quick",

  async run({ overview, ...answers }, call) {
    const parsed = parseJson(overview ?? "");
    // Text that is no JSON object gets the warning of any malformed overview.
    const submission = {
      ...answers,
      ...(overview && { overview: isRecord(parsed) ? parsed : {} }),
    };
    const { home, env } = call.session.runtime;
    const { folder, options } = await loadBrief(home, submission.brief, env);
    // The brief may be from a server with another workspace. That of a bare patch has none.
    if (folder !== home) await resolveInRoots(await call.roots(), folder);
    const report = await submitRepositoryReview(
      folder,
      submission,
      await forCall(call, folder, options),
    );
    return finishReview(call, folder, report);
  },
});
