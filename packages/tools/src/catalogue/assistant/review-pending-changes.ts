import type { Report } from "@codelens/core";
import type { Block } from "@codelens/core/questions";
import { count } from "@codelens/findings";
import { InputError } from "@codelens/git";
import * as z from "zod";
import { readPage } from "../../calls/pages.js";
import { defineTool } from "../../calls/tool.js";
import { ignoreChecker, requireAbsolute } from "../../inputs/gather-files.js";
import { projectRoots, resolveInRoots } from "../../inputs/roots.js";
import { contentOf, readWatched } from "../../inputs/watch.js";
import { forReply, reportBlocks } from "../review/report-view.js";
import { chosenModel, files, gatherWatched, INPUT_TOKENS, modelInput } from "./consultation.js";
import { collectPending, type PendingChange } from "./pending-changes.js";
import { ASSISTANT, type AssistantResult, askForMore } from "./replies.js";
import { reviewResult } from "./review-pages.js";
import { reviewInput, reviewOrClarify, settingsOf } from "./reviewing.js";

/** Counted for each change, so that a small one beside a huge one still gets a request. */
const OVERHEAD_LINES = 2000;

/** The `files` input goes with every request. */
const MAX_EXTRA_FILE_CHARS = 200_000;

const weightOf = ({ change }: PendingChange) =>
  change.files.reduce((sum, file) => sum + file.additions + file.deletions, OVERHEAD_LINES);

const summaryOf = ({ name, report }: { name: string; report: Report }) =>
  `Repository ${name}, ${report.change.description}: ${report.summary}`;

export const reviewPendingChanges = defineTool({
  ...ASSISTANT,
  name: "review_pending_changes",
  description:
    "Review uncommitted work in every repository under a folder, against the request that it answers. Pick it before committing work that spans repositories.",
  input: z.object({
    path: z.string().optional().describe("An absolute folder. Default: the workspace root."),
    original_request: z.string().max(100_000).optional(),
    compare_to: z
      .string()
      .optional()
      .describe("Review the commits since the merge base with this ref instead."),
    include_staged: z.boolean().default(true),
    include_unstaged: z.boolean().default(true),
    max_depth: z.int().min(0).max(50).default(5),
    files: files.optional().describe("Absolute paths of further files, to answer a clarification."),
    ...reviewInput,
    ...modelInput(0.2),
  }),
  paths: ["path", "files"],

  async run(input, call) {
    if (input.cursor)
      return readPage<AssistantResult>(call, "review_pending_changes", input.cursor);
    if (input.path) requireAbsolute("path", input.path);
    const roots = await projectRoots(call);
    const folders = input.path ? [(await resolveInRoots(roots, input.path)).real] : roots;
    const selectors = input.compare_to
      ? [{ commit: `${input.compare_to}...HEAD` }]
      : [
          ...(input.include_staged ? [{ staged: true }] : []),
          ...(input.include_unstaged ? [{ unstaged: true }] : []),
        ];
    if (selectors.length === 0) {
      throw InputError.usage(
        "include_staged and include_unstaged are both false, so there is nothing to review.",
      );
    }
    const { repositories, pending, problems, notes } = await readWatched(
      call,
      () => collectPending(folders, input.max_depth, selectors, call.signal),
      (found) => found.pending.map(({ name, change }) => [name, contentOf(change)]),
    );
    const tool = { tool_name: "review_pending_changes" };
    const warnings = [...problems, ...notes].map((warning) => ({ warning }));
    if (pending.length === 0) {
      if (problems.length > 0 && problems.length === repositories)
        throw InputError.usage(problems.join("\n"));
      const text =
        repositories === 0
          ? `No git repository was found in ${folders.join(" or ")}.`
          : `There are no pending changes in the ${repositories - problems.length === 1 ? "repository" : "repositories"} read.`;
      return reviewResult([...warnings, { text }], true, tool, call);
    }

    // A repository in an ignored folder gets the built-in checks, but is not sent to the model.
    const isIgnored = ignoreChecker([], call.signal);
    for (const each of pending) {
      const place = await resolveInRoots(roots, each.change.root ?? "").catch(() => undefined);
      if (place?.path && (await isIgnored(place.root, `${place.path}/.git`)))
        each.settings = { ...each.settings, ignore: ["**"] };
    }

    const request = input.original_request ? `\nThe request:\n${input.original_request}` : "";
    const extra = await gatherWatched(roots, input.files ?? [], MAX_EXTRA_FILE_CHARS, call);
    const listed = extra.files.map(({ path, text }) => `\nThe file ${path}:\n${text}`).join("");
    const total = pending.reduce((sum, each) => sum + weightOf(each), 0);
    const options = chosenModel(input, call);
    const outcomes = await Promise.all(
      pending.map(async (each) => {
        const maxTokens = Math.ceil((INPUT_TOKENS * weightOf(each)) / total);
        const settings = { ...settingsOf(input, each.settings), maxTokens };
        const { ruleFiles, warnings } = await each.loadRules(settings);
        each.change.warnings.push(...each.warnings, ...warnings);
        const own = {
          settings,
          ruleFiles,
          baseline: each.baseline,
          background: each.state + request + listed,
        };
        return {
          name: each.name,
          ...(await reviewOrClarify("pending", each.change, { ...options, ...own })),
        };
      }),
    );
    const metadata = { ...tool, model: options.model.name, skipped_files: extra.skipped };
    const clarification = outcomes.find((outcome) => outcome.clarification)?.clarification;
    if (clarification)
      return askForMore(
        clarification,
        metadata,
        input,
        call,
        outcomes.flatMap(({ report }) => report.findings),
      );
    const partial = outcomes.filter(({ report }) => !report.complete).length;
    const blocks: Block[] = [
      ...(partial > 0 ? [{ warning: `Incomplete review of ${count(partial, "change")}.` }] : []),
      { list: outcomes.length > 1 ? outcomes.map(summaryOf) : [] },
      ...warnings,
      ...outcomes.flatMap(({ name, report }) => [
        { heading: `Repository ${name}: ${report.change.description}` },
        ...reportBlocks(forReply(report, call)),
      ]),
    ];
    return reviewResult(blocks, partial === 0, metadata, call);
  },
});
