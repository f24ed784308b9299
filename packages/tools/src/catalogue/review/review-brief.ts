import type { AgentBrief } from "@codelens/core";
import { InputError } from "@codelens/git";
import * as z from "zod";
import { bareResult } from "../../calls/envelope.js";
import { allUnchanged, type Call, type Check, defineTool } from "../../calls/tool.js";
import { briefRepositoryReview } from "../../review/review-repository.js";
import { saveBrief } from "../../review/saved-briefs.js";
import { type BriefPage, briefPage, briefPageAsText, briefPageSchema } from "./brief-pages.js";
import { selectionInput, toReviewOptions } from "./whole-review.js";

export const reviewBrief = defineTool({
  name: "review_brief",
  toolset: "review",
  description:
    "Review a change yourself, with no API key. Gives the changed files, the related code that a diff does not show, the project's rules and a method. Selects as review_changes does. Then call review_submit.",
  input: selectionInput.extend({
    fromPart: z
      .string()
      .max(20)
      .optional()
      .describe("For a long brief, where to go on: as the last page says, or a part's id."),
  }),
  result: briefPageSchema,
  replies: bareResult<BriefPage>("E_REVIEW_BRIEF", (given, warnings) => {
    const page = { ...given, warnings: [...warnings, ...given.warnings] };
    return { data: page, text: briefPageAsText(page) };
  }),
  work: "quick",
  paths: ["paths", "analyzerReports"],

  async run({ fromPart, ...selection }, call) {
    const brief = await briefFor(selection, fromPart !== undefined, call);
    return briefPage(brief, fromPart?.trim(), call);
  },

  view: (page) => [{ code: briefPageAsText(page) }],
});

/** A long brief takes seconds to make, so its later pages reuse it while the code is unchanged. */
async function briefFor(
  selection: z.output<typeof selectionInput>,
  isLaterPage: boolean,
  call: Call,
): Promise<AgentBrief> {
  const { session } = call;
  const checks: Check[] = [];
  const { root, options } = await toReviewOptions(selection, {
    ...call,
    onRead(check) {
      checks.push(check);
      call.onRead?.(check);
    },
  });
  const key = JSON.stringify([root, selection]);
  const last = isLaterPage && session.brief?.key === key ? session.brief : undefined;
  if (last && (await allUnchanged(last.checks))) return last.brief;

  const brief = await briefRepositoryReview(root, options);
  if (last && last.brief.id !== brief.id) {
    throw new InputError(
      "stale-brief",
      "The code has changed since the first page of this brief. Start again, without fromPart.",
    );
  }
  await saveBrief(session.runtime.home, brief.id, root, options);
  session.brief = { key, brief, checks };
  return brief;
}
