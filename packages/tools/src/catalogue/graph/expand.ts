import { InputError } from "@codelens/git";
import type { CodeIndex } from "@codelens/graph/indexed";
import * as z from "zod";
import { graphTool } from "./graph-tool.js";
import { filePath, upTo } from "./inputs.js";

const USUAL_BUDGET = 4000;
const MAX_BUDGET = 100_000;
const MAX_TARGETS = 50;
const MAX_BATCH_CHARS = 200_000;

const place = {
  path: filePath.optional(),
  handle: filePath.optional(),
  startLine: z.int().min(1).optional(),
  endLine: z.int().min(1).optional(),
};

/** The lines that the budget has cut off. One that is longer than the largest budget is passed over. */
function restOf(passage: Awaited<ReturnType<CodeIndex["expand"]>>, budget: number) {
  const { path, startLine, endLine, omittedLines = 0, isLineCut } = passage;
  const last = endLine + omittedLines;
  const rest = { path, handle: undefined, endLine: last };
  if (isLineCut && passage.chars < MAX_BUDGET)
    return {
      ...rest,
      startLine,
      budget: Math.min(MAX_BUDGET, 4 * Math.max(budget, passage.chars)),
    };
  return omittedLines > 0 ? { ...rest, startLine: endLine + 1 } : undefined;
}

export const expand = graphTool({
  name: "cl_expand",
  description:
    "Read lines of a file, or the passage of any handle or symbolId. Give targets to read several at once.",
  input: {
    ...place,
    budget: upTo(MAX_BUDGET, USUAL_BUDGET).describe("Characters."),
    targets: z
      .array(z.strictObject({ ...place, budget: z.int().min(1).max(MAX_BUDGET).optional() }))
      .max(MAX_TARGETS)
      .optional(),
  },
  command: { name: "expand", arguments: ["handle?"] },
  async ask(index, { targets, ...target }, wait) {
    if (!targets?.length) return index.expand(target, wait);
    const results = [];
    let room = MAX_BATCH_CHARS;
    for (const each of targets) {
      const budget = Math.max(1, Math.min(room, each.budget ?? target.budget));
      // One bad target does not cost the others.
      const result = await index.expand({ ...each, budget }, wait).catch((error) => {
        if (!(error instanceof InputError)) throw error;
        return { path: each.path ?? each.handle ?? "", error: error.message };
      });
      room -= "chars" in result ? result.chars : 0;
      results.push(result);
    }
    return { results };
  },
  // A budget above the usual size of a reply asks for it in one piece.
  room: ({ budget }, usual) => (budget > Math.max(usual, USUAL_BUDGET) ? Infinity : usual),
  next(result, { budget }) {
    if (!("results" in result)) return restOf(result, budget);
    const targets = result.results.flatMap((each) =>
      "error" in each ? [] : (restOf(each, budget) ?? []),
    );
    return targets.length > 0 ? { targets } : undefined;
  },
  filesRead: (result) => ("results" in result ? result.results : [result]).map(({ path }) => path),
  view: (result) =>
    ("results" in result ? result.results : [result]).map((each) =>
      "error" in each
        ? { warning: each.error }
        : {
            text: `\`${each.path}:${each.startLine}-${each.endLine}\`${each.truncated ? ", cut at the budget" : ""}`,
            quote: each.content,
          },
    ),
});
