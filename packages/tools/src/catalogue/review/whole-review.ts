import { resolve } from "node:path";
import { DEPTHS, type Report, SEVERITIES } from "@codelens/core";
import { captureChange, InputError, parseChange } from "@codelens/git";
import * as z from "zod";
import { reviewProgress } from "../../calls/models.js";
import type { Call } from "../../calls/tool.js";
import { chooseRoot, resolveInRoots, rootInput, whyRefused } from "../../inputs/roots.js";
import { watchChange, watchFiles } from "../../inputs/watch.js";
import { rootOfPatch } from "../../review/patch-filters.js";
import type { RepositoryReviewOptions } from "../../review/review-repository.js";
import { saveLastReview } from "../../review/state.js";
import { firstPage, type ReportPage } from "./report-pages.js";

// What review_changes, review_brief and review_submit share.

export const selectionInput = z.strictObject({
  base: z.string().optional().describe("All work since the merge base with this revision."),
  staged: z.boolean().optional(),
  unstaged: z.boolean().optional().describe("Includes untracked files."),
  commit: z.string().optional().describe("A commit, or a range A..B."),
  diff: z.string().optional().describe("The text of a patch."),
  paths: z.array(z.string().min(1)).max(1000).optional().describe("Only these files or folders."),
  focus: z.array(z.string().min(1).max(200)).max(20).optional(),
  minSeverity: z.enum(SEVERITIES).optional(),
  depth: z.enum(DEPTHS).optional(),
  noContext: z.boolean().optional().describe("Show the model only the diff."),
  analyzerReports: z
    .array(z.string().min(1))
    .max(50)
    .optional()
    .describe("Linters' SARIF or rdjson files."),
  lenses: z.boolean().optional().describe("Also audit SVG, EPUB, Office and ODF files."),
  root: rootInput,
});

/** The folder to review in, and the options that a call's input stands for. */
export async function toReviewOptions(input: z.output<typeof selectionInput>, call: Call) {
  const { diff, focus, minSeverity, depth, noContext, lenses, root: named, ...selector } = input;
  const { settings, home, env } = call.session.runtime;
  // A patch needs no workspace, but uses the settings of one that is there.
  const root = await (diff === undefined || named
    ? chooseRoot(named, call)
    : call.roots().then(
        (roots) => (roots.length > 1 ? rootOfPatch(parseChange(diff), roots) : roots[0]) ?? home,
        () => home,
      ));
  const options: RepositoryReviewOptions = {
    ...selector,
    paths: await Promise.all(
      (selector.paths ?? []).map(async (path) => (await resolveInRoots([root], path)).named || "."),
    ),
    patch: diff,
    analyzerReports: await Promise.all(
      (selector.analyzerReports ?? []).map((path) => reportInside(call, root, path)),
    ),
    lenses: lenses ? { env } : undefined,
    settings: {
      focus,
      depth: depth ?? settings.CODELENS_DEPTH,
      // A host may send false for what was left out, which must not override the settings.
      context: noContext ? false : undefined,
      minSeverity: minSeverity ?? settings.CODELENS_MIN_SEVERITY,
      maxTokens: settings.CODELENS_MAX_TOKENS,
      thinking: settings.CODELENS_THINKING,
      model: settings.GEMINI_MODEL,
    },
  };
  return { root, options: await forCall(call, root, options) };
}

/** Adds what a call brings to the options that select and set up a review. */
export async function forCall(
  call: Call,
  root: string,
  options: RepositoryReviewOptions,
): Promise<RepositoryReviewOptions> {
  const { cache, graphCache } = call.session.runtime;
  const { base, staged, unstaged, commit, paths, analyzerReports = [] } = options;
  const selector = { base, staged, unstaged, commit, paths, signal: call.signal };
  await watchFiles(
    call,
    analyzerReports.filter((report) => typeof report === "string"),
  );
  return {
    ...options,
    cache,
    graphCache,
    waitForCache: false,
    signal: call.signal,
    onProgress: reviewProgress(call),
    onCapture: (change) => watchChange(call, change, () => captureChange(root, selector)),
  };
}

async function reportInside(call: Call, root: string, raw: string): Promise<string> {
  // For a patch with no workspace, `root` is only our own home folder.
  const place = await resolveInRoots(await call.roots(), resolve(root, raw));
  const refusal = await whyRefused(place, call.signal);
  if (refusal) throw InputError.usage(`analyzerReports: ${raw} is not read, as ${refusal}.`);
  return place.real;
}

/** Saves a report for `codelens fix`, with the call's warnings, and gives its first page. */
export async function finishReview(call: Call, root: string, report: Report): Promise<ReportPage> {
  report.warnings.unshift(...call.warnings.splice(0));
  const whyUnsaved = await saveLastReview(
    call.session.runtime.home,
    root,
    report,
    call.startedAt,
  ).then(
    (isSaved) => (isSaved ? undefined : "a later review has taken its place"),
    (error: Error) => error.message,
  );
  if (whyUnsaved)
    report.warnings.unshift(`This review is not saved for codelens fix: ${whyUnsaved}.`);
  return firstPage(report, call, !whyUnsaved);
}
