import {
  type AgentBrief,
  type AnalyzerReport,
  briefReview,
  type Model,
  planReview,
  type Report,
  type ReviewOptions,
  type ReviewPlan,
  review,
  type Settings,
  type Submission,
  submitReview,
} from "@codelens/core";
import { redactText } from "@codelens/core/secrets";
import {
  type Cache,
  type CaptureOptions,
  type Change,
  captureChange,
  InputError,
  parseChange,
} from "@codelens/git";
import { branchesAt, describeRepository } from "@codelens/git/repository";
import { recordEvidence, recordPatchedFiles } from "../fix/evidence.js";
import type { Environment } from "../settings/variables.js";
import { briefFilePatterns } from "./brief-files.js";
import { addFilters } from "./patch-filters.js";
import {
  loadRepositorySettings,
  resolveSettingsPatterns,
  type SettingsSource,
} from "./repository-settings.js";
import { preloadGraph, useGraph } from "./use-graph.js";

export interface RepositoryReviewOptions
  extends Omit<CaptureOptions, "attributesFrom" | "cache">,
    SettingsSource,
    Pick<
      ReviewOptions,
      | "cache"
      | "onProgress"
      | "shard"
      | "background"
      | "includeDiff"
      | "verify"
      | "lookUps"
      | "issues"
      | "dismissals"
      | "overview"
    > {
  /** Keeps parsed files and the results of searches for later reviews, such as `diskCache` gives. */
  graphCache?: Cache;
  /** With `false`, the report may come before `graphCache` is written. For a program that keeps running. */
  waitForCache?: boolean;
  /** With `false` and no model, the changed code's users are not counted, and the risk score leaves them out. */
  reach?: boolean;
  /** A patch to review in place of the repository's own change. */
  patch?: string;
  /** A model, or a function that makes one once the repository's settings are known. */
  model?: Model | ((settings: Settings) => Model | undefined);
  /** Each of these that is set overrides the repository's. */
  settings?: Settings;
  /** These count where the repository says nothing. */
  defaults?: Settings;
  /** Other analyzers' reports, or the paths of their files from the current folder. */
  analyzerReports?: readonly (string | AnalyzerReport)[];
  /** Has the lens programs audit the files that they know. They are found and run with `env`. */
  lenses?: { env: Environment };
  /** Gets the change before it is reviewed. */
  onCapture?(change: Change): void;
}

/** The whole review in one call: captures the change, reads the repository's settings, and reviews. */
export async function reviewRepository(
  folder: string,
  options: RepositoryReviewOptions = {},
): Promise<Report> {
  const startedAt = Date.now();
  const [change, reviewOptions] = await setUp(folder, options);
  const { model, settings } = reviewOptions;
  const context = Boolean(model) && settings?.context;
  const { reach, graphCache: cache, waitForCache } = options;
  const report = await useGraph(
    change,
    { ...settings, context, reach, cache, waitForCache },
    (graph) => review(change, { ...reviewOptions, graph }),
  );
  return recorded(folder, change, await named(report, change, options), startedAt);
}

/** A page is read away from the repository, so it says which one it is about. */
async function named(
  report: Report,
  { root, kind, head = "" }: Change,
  { includeDiff }: RepositoryReviewOptions,
): Promise<Report> {
  if (!includeDiff || !root) return report;
  const { name, branch: current = "" } = await describeRepository(root);
  // A commit need not be on the branch that is checked out.
  const branches = kind === "commit" ? await branchesAt(root, head) : [current];
  const branch = branches.find((each) => each === current || branches.length === 1);
  const names = { repository: redactText(name), ...(branch && { branch: redactText(branch) }) };
  return { ...report, change: { ...report.change, ...names } };
}

/** Notes what `fixFiles` needs to tell that a file is still as it was reviewed. */
async function recorded(folder: string, change: Change, report: Report, startedAt: number) {
  if (report.change.kind === "patch") await recordPatchedFiles(folder, report);
  else await recordEvidence(change, report, startedAt);
  return report;
}

/** What a model would be given, for a coding agent to review in its place. It calls no model. */
export async function briefRepositoryReview(
  folder: string,
  options: RepositoryReviewOptions = {},
): Promise<AgentBrief> {
  const [change, reviewOptions] = await setUpForAgent(folder, options);
  const { graphCache: cache, waitForCache } = options;
  return useGraph(change, { ...reviewOptions.settings, cache, waitForCache }, async (graph) =>
    briefReview(change, { ...reviewOptions, graph: await graph }),
  );
}

/**
 * The whole review, with an agent's answers to a brief in a model's place. Give it the options of
 * the brief. It rejects with a `stale-brief` error if the code has changed since.
 */
export async function submitRepositoryReview(
  folder: string,
  submission: Submission,
  options: RepositoryReviewOptions = {},
): Promise<Report> {
  const startedAt = Date.now();
  const [change, reviewOptions] = await setUpForAgent(folder, options);
  const { graphCache: cache, waitForCache } = options;
  const report = await useGraph(
    change,
    { ...reviewOptions.settings, cache, waitForCache },
    async (graph) => submitReview(change, submission, { ...reviewOptions, graph: await graph }),
  );
  return recorded(folder, change, await named(report, change, options), startedAt);
}

async function setUpForAgent(
  folder: string,
  given: RepositoryReviewOptions,
): Promise<[Change, ReviewOptions]> {
  const [change, options] = await setUp(folder, { ...given, model: undefined }, { isDryRun: true });
  const ignore = [...(options.settings?.ignore ?? []), ...briefFilePatterns(change)];
  return [change, { ...options, settings: { ...options.settings, ignore } }];
}

/** What `reviewRepository` would send with the same options. It sends nothing. */
export async function planRepositoryReview(
  folder: string,
  options: RepositoryReviewOptions = {},
): Promise<ReviewPlan> {
  const [change, reviewOptions] = await setUp(folder, options, { isDryRun: true });
  return useGraph(change, { ...reviewOptions.settings, cache: options.graphCache }, async (graph) =>
    planReview(change, { ...reviewOptions, graph: await graph }),
  );
}

async function setUp(
  folder: string,
  options: RepositoryReviewOptions,
  { isDryRun = false } = {},
): Promise<[Change, ReviewOptions]> {
  const { cache, signal, onProgress, shard, background, includeDiff, verify, lookUps } = options;
  const { issues, dismissals, overview } = options;
  onProgress?.({ stage: "capture" });
  const [, change] = await Promise.all([preloadGraph(options), selectChange(folder, options)]);
  options.onCapture?.(change);
  const {
    settings: stored,
    baseline,
    warnings,
    loadRules,
  } = await loadRepositorySettings(folder, change, options);
  const given = await resolveSettingsPatterns(folder, change, options.settings ?? {}, signal);
  const overrides = Object.entries(given.settings).filter(([, value]) => value !== undefined);
  const settings: Settings = { ...options.defaults, ...stored, ...Object.fromEntries(overrides) };
  const model = typeof options.model === "function" ? options.model(settings) : options.model;
  const isForModel = Boolean(model) || isDryRun;
  // Rules take room in requests, by which files are assigned to shards even with no model.
  const rules = isForModel || shard ? await loadRules(settings) : undefined;
  change.warnings.push(...warnings, ...given.warnings, ...((isForModel && rules?.warnings) || []));
  const untrusted = options.settingsFrom === "base";
  return [
    change,
    {
      model,
      settings,
      ruleFiles: rules?.ruleFiles,
      baseline,
      analyzerReports: await gatherReports(folder, change, settings, options),
      untrusted,
      cache,
      signal,
      onProgress,
      shard,
      background,
      issues,
      dismissals,
      overview,
      includeDiff,
      verify,
      lookUps,
    },
  ];
}

async function gatherReports(
  folder: string,
  change: Change,
  { ignore }: Settings,
  { analyzerReports = [], lenses, signal }: RepositoryReviewOptions,
): Promise<AnalyzerReport[]> {
  const reports: AnalyzerReport[] = [];
  if (analyzerReports.length > 0) {
    const { loadReports } = await import("../analyzers/report-files.js");
    reports.push(...(await loadReports(folder, change, analyzerReports)));
  }
  if (lenses) {
    const { runLenses } = await import("../analyzers/run-lenses.js");
    reports.push(...(await runLenses(change, { ...lenses, ignore, signal })));
  }
  return reports;
}

async function selectChange(folder: string, options: RepositoryReviewOptions): Promise<Change> {
  const { patch, paths, base, commit, staged, unstaged } = options;
  const attributesFrom = options.settingsFrom === "base" ? "old" : "new";
  if (patch === undefined)
    return captureChange(folder, { ...options, cache: options.graphCache, attributesFrom });
  if (base !== undefined || commit !== undefined || staged || unstaged) {
    throw InputError.usage("Choose only one of patch, base, staged, unstaged and commit.");
  }
  const change = parseChange(patch, { paths });
  await addFilters(change, folder, { untrusted: attributesFrom === "old", signal: options.signal });
  return change;
}
