import { ModelError, type ReviewOptions, type Settings } from "@codelens/core";
import { reviewOrAsk } from "@codelens/core/questions";
import type { Change } from "@codelens/git";
import * as z from "zod";
import { cursorInput } from "../../calls/pages.js";
import { useGraph } from "../../review/use-graph.js";

const FOCUS = {
  full: [],
  security: ["security"],
  performance: ["performance"],
  quick: ["a quick pass: only defects that must be fixed before this ships"],
};

export const reviewInput = {
  review_type: z.enum(["full", "security", "performance", "quick"]).default("full"),
  focus_on: z.string().max(10_000).optional(),
  severity_filter: z
    .enum(["all", "critical", "high", "medium"])
    .default("all")
    .describe("The lowest severity to report."),
  cursor: cursorInput,
};

export function settingsOf(
  input: z.output<z.ZodObject<typeof reviewInput>>,
  stored: Settings = {},
): Settings {
  const { review_type: type, focus_on: focus, severity_filter: least } = input;
  return {
    ...stored,
    focus: [...(stored.focus ?? []), ...FOCUS[type], ...(focus ? [focus] : [])],
    minSeverity: least === "all" ? "low" : least,
    failOn: "none",
  };
}

/** A review records model errors as gaps. A wrong model name is the caller's mistake, so it is thrown. */
export async function reviewOrClarify(
  kind: "files" | "pending",
  change: Change,
  options: ReviewOptions,
) {
  const outcome = await useGraph(change, { ...options.settings }, async (graph) =>
    reviewOrAsk(kind, change, { ...options, graph: await graph }),
  );
  const gap = outcome.report.gaps.find(({ code }) => code === "unknown-model");
  if (gap) throw new ModelError("unknown-model", gap.reason);
  return outcome;
}
