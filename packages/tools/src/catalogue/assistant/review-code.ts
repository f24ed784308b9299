import { asChange } from "@codelens/core/questions";
import { count } from "@codelens/findings";
import * as z from "zod";
import { reviewProgress } from "../../calls/models.js";
import { readPage } from "../../calls/pages.js";
import { defineTool } from "../../calls/tool.js";
import { OVER_BUDGET } from "../../inputs/gather-files.js";
import { forReply, reportBlocks } from "../review/report-view.js";
import { chosenModel, files, filesFor, modelInput, requireSome } from "./consultation.js";
import { ASSISTANT, type AssistantResult, askForMore } from "./replies.js";
import { reviewResult } from "./review-pages.js";
import { reviewInput, reviewOrClarify, settingsOf } from "./reviewing.js";

export const reviewCode = defineTool({
  ...ASSISTANT,
  name: "review_code",
  description:
    "Review whole files or folders as they stand, with checked lines and fixes. For a change, use review_changes.",
  input: z.object({
    files: files.min(1),
    ...reviewInput,
    standards: z.string().max(20_000).optional().describe("Conventions to hold the code to."),
    ...modelInput(0.2),
  }),
  paths: ["files"],

  async run(input, call) {
    if (input.cursor) return readPage<AssistantResult>(call, "review_code", input.cursor);
    const gathered = await filesFor(input.files, {}, call);
    requireSome(gathered);
    const { files, skipped } = gathered;
    const instructions = input.standards ? [{ paths: ["*"], text: input.standards }] : [];
    // Gathering has already held the files to the token limit.
    const settings = { ...settingsOf(input), instructions, maxTokens: Infinity };
    const options = chosenModel(input, call);
    const { report, clarification } = await reviewOrClarify("files", asChange(files), {
      ...options,
      settings,
      onProgress: reviewProgress(call),
    });
    const metadata = {
      tool_name: "review_code",
      model: options.model.name,
      skipped_files: skipped,
    };
    const overBudget = skipped.filter(({ reason }) => reason === OVER_BUDGET).length;
    const warning =
      overBudget > 0
        ? `Incomplete review: ${count(overBudget, "file")} did not fit in the token limit. Name fewer.`
        : `${count(skipped.length, "file")} left out; skipped_files says why.`;
    const blocks = [
      ...(skipped.length > 0 ? [{ warning }] : []),
      ...reportBlocks(forReply(report, call)),
    ];
    if (clarification) return askForMore(clarification, metadata, input, call, report.findings);
    return reviewResult(blocks, report.complete && overBudget === 0, metadata, call);
  },
});
