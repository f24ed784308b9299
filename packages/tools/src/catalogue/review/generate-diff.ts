import { hash } from "node:crypto";
import { count } from "@codelens/findings";
import { InputError } from "@codelens/git";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { mostThatFit } from "../../calls/pages.js";
import { defineTool } from "../../calls/tool.js";
import { captureDiff, noChanges, warningsOf } from "../../inputs/diff.js";
import { chooseRoot, rootInput } from "../../inputs/roots.js";

const mode = z.enum(["unstaged", "staged", "branch"]);

const result = z.object({
  diffRef: z.string(),
  diffHash: z.string(),
  stats: z.object({ files: z.int(), added: z.int(), deleted: z.int() }),
  generatedAt: z.string(),
  mode,
  repository: z.string(),
  message: z.string(),
  elapsedMs: z.int(),
  skippedFiles: z.array(z.object({ path: z.string(), reason: z.string() })),
  moreSkippedFiles: z.int().optional(),
});

export const generateDiff = defineTool({
  name: "generate_diff",
  toolset: "review",
  description:
    "Capture the workspace's changes as the current diff, for the tools whose diff input is optional. Calls no model. review_changes does not need it.",
  input: z.strictObject({
    mode: mode.default("unstaged"),
    base: z.string().optional().describe("For mode branch. Default: the default branch."),
    root: rootInput,
  }),
  result,
  replies: envelope("E_GENERATE_DIFF"),
  work: "quick",

  async run({ mode, base, root }, call): Promise<z.infer<typeof result>> {
    const start = Date.now();
    async function capture() {
      if (base !== undefined && mode !== "branch")
        throw InputError.usage('base: it needs mode "branch".');
      const selector = { base, staged: mode === "staged", unstaged: mode === "unstaged" };
      const loaded = await captureDiff(await chooseRoot(root, call), selector, call.signal);
      if (loaded.stats.files === 0) throw noChanges(loaded);
      return loaded;
    }
    const diff = await call.session.diff.replace(capture(), { emptyOnFailure: true });
    const { files, added, deleted } = diff.stats;
    call.warnings.push(...warningsOf(diff));
    if (diff.text.length > call.session.runtime.settings.MAX_DIFF_CHARS) {
      call.warnings.push("The diff is over MAX_DIFF_CHARS, so only review_changes can take it.");
    }
    const { leftOut } = diff.subject;
    const upTo = (amount: number) => ({
      diffRef: "internal://diff/current",
      diffHash: hash("sha256", diff.text),
      stats: diff.stats,
      generatedAt: diff.generatedAt,
      mode,
      repository: diff.repository ?? "",
      message: `The current diff is ${diff.subject.change.description}: ${count(files, "file")}, +${added} -${deleted}.`,
      elapsedMs: Date.now() - start,
      skippedFiles: leftOut.slice(0, amount),
      ...(amount < leftOut.length && { moreSkippedFiles: leftOut.length - amount }),
    });
    return upTo(mostThatFit(leftOut.length, (amount) => call.fits(upTo(amount))));
  },

  onInvalidArguments: (session) => session.diff.clear(),
  view: ({ message, diffRef }) => [{ text: `${message} Its diffRef is \`${diffRef}\`.` }],
});
