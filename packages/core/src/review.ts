import type { Change } from "@codelens/git";
import { quoteEvidence } from "./findings/anchor/quote-evidence.js";
import { collectFindings } from "./findings/collect.js";
import { type ReviewInput, readInput } from "./input/read-input.js";
import { type Owners, ownerOf, type Shard } from "./input/shard.js";
import { buildReport } from "./report/build-report.js";
import type { Report } from "./report/report.js";
import { reviewGraph } from "./reviewers/graph-reviewer.js";
import type { ModelReviewOptions, PendingOptions } from "./reviewers/options.js";
import { NO_RESULT, type ReviewerResult } from "./reviewers/result.js";
import { reviewText } from "./reviewers/text/text-reviewer.js";

/** Reviews a change. A model's fault does not reject: it gives a report with `complete: false`. */
export async function review(change: Change, options: PendingOptions = {}): Promise<Report> {
  // A failure is thrown where the graph is awaited, and must not count as unhandled until then.
  const pendingGraph = Promise.resolve(options.graph);
  pendingGraph.catch(() => {});
  options.onProgress?.({ stage: "check" });

  // Input: which files may be read and sent, with their secrets removed.
  const input = await readInput(change, options);

  // Reviewers. Those that need no model run side by side.
  const [text, graph, analyzers] = await Promise.all([
    reviewText(input, options.settings),
    pendingGraph.then((evidence) => reviewGraph(input, evidence)),
    reviewAnalyzers(input, options),
  ]);
  // The model is shown the graph's related code, and what the analyzers found.
  const resolved = { ...options, graph: await pendingGraph };
  const draft = options.overview
    ? await (await import("./overview/draft-overview.js")).draftOverview(input, resolved)
    : undefined;
  const model = await reviewModel(input, {
    ...resolved,
    reported: analyzers.findings,
    // A shard's model reads only a part of the change, so the draft stands.
    draft: options.shard ? undefined : draft,
  });
  const { owners } = model;
  const results = [
    ...[text, graph, analyzers].map((result) => forShard(result, options.shard, owners)),
    model,
  ];

  // Findings: duplicates are merged, and suppressed ones set apart.
  const found = results.flatMap((result) => result.findings);
  const findings = options.includeDiff ? await quoteEvidence(found, input) : found;
  const knownRules = results.flatMap(({ rules = [] }) => rules);
  const collected = collectFindings(findings, input, { ...options, knownRules });

  // Report: the findings, what became of each file, and what was not checked.
  const overview = model.overview ?? draft?.overview;
  return buildReport(input, results, collected, { ...resolved, owners, overview });
}

// These two reviewers need zod and the prompts, so they load only when they have work.

export async function reviewAnalyzers(
  input: ReviewInput,
  options: PendingOptions,
): Promise<ReviewerResult> {
  if (!options.analyzerReports?.length) return NO_RESULT;
  const { reviewAnalyzerReports } = await import("./reviewers/analyzers/analyzer-reviewer.js");
  return reviewAnalyzerReports(input, options);
}

async function reviewModel(
  input: ReviewInput,
  options: ModelReviewOptions,
): Promise<ReviewerResult> {
  if (options.submission) {
    const { reviewWithAgent } = await import("./reviewers/model/agent-reviewer.js");
    return reviewWithAgent(input, options.submission, options);
  }
  // Files are assigned to shards by the brief's requests, so a shard needs a brief even with no model.
  if (!options.model && !options.shard) return NO_RESULT;
  const { reviewWithModel } = await import("./reviewers/model/model-reviewer.js");
  return reviewWithModel(input, options);
}

/** Every shard checks the whole change, and reports on its own files. */
function forShard(result: ReviewerResult, shard?: Shard, owners?: Owners): ReviewerResult {
  const isOwn = ({ file }: { file?: string }) => !shard || ownerOf(owners, file) === shard.index;
  const { findings, dropped } = result;
  return { ...result, findings: findings.filter(isOwn), dropped: dropped?.filter(isOwn) };
}
