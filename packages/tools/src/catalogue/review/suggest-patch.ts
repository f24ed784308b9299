import { suggestPatch as suggest, suggestedPatchSchema } from "@codelens/core/questions";
import type { FileReader } from "@codelens/git";
import { worktreeReader } from "@codelens/git/files";
import { ancestorFolders } from "@codelens/git/paths";
import { listIgnored } from "@codelens/git/repository";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { defineTool } from "../../calls/tool.js";
import { diffText, prepareAnalysis } from "../../inputs/diff.js";
import { resolveInRoots, whyRefused } from "../../inputs/roots.js";
import { rootOfPatch } from "../../review/patch-filters.js";

export const suggestPatch = defineTool({
  name: "suggest_patch",
  toolset: "review",
  description:
    "Write a patch for one finding in a diff, when the review gave no fix. The patch is tried and never applied; the result says whether it fits.",
  input: z.strictObject({
    diff: diffText,
    findingTitle: z.string().min(3).max(160),
    findingDetails: z.string().min(10).max(3000),
    patchStyle: z.enum(["minimal", "balanced", "defensive"]).default("balanced"),
  }),
  result: suggestedPatchSchema,
  replies: envelope("E_SUGGEST_PATCH", "json"),
  work: "model",

  async run(input, call) {
    const [subject, , options] = await prepareAnalysis(input, call);
    const root = rootOfPatch(subject.change, await call.roots().catch(() => []));
    const details = {
      Finding: input.findingTitle,
      Details: input.findingDetails,
      Style: input.patchStyle,
    };
    return suggest(subject, details, {
      ...options,
      read: root ? guardedReader(root) : undefined,
    });
  },

  view: ({ summary, patch, validationChecklist }) => [
    { text: summary },
    { code: patch, language: "diff" },
    { title: "Then check", list: validationChecklist },
  ],
});

/** The model picks the file, and the patch returned quotes it, so ignored and withheld files are refused. */
function guardedReader(root: string): FileReader {
  return async (paths, signal) => {
    // Some file systems are case-insensitive.
    const ignored = new Set((await listIgnored(root, signal)).map((path) => path.toLowerCase()));
    const isIgnored = (path: string) =>
      [...ancestorFolders(path), path].some((each) => ignored.has(each.toLowerCase()));
    const contents = await worktreeReader(root)(paths, signal);
    for (const [path, content] of contents) {
      if ("unreadable" in content) continue;
      const unreadable = isIgnored(path)
        ? "git ignores it"
        : await whyRefused(await resolveInRoots([root], path), signal);
      if (unreadable) contents.set(path, { unreadable });
    }
    return contents;
  };
}
