export type {
  Cause,
  Edit,
  EditPlace,
  Evidence,
  Finding,
  Fix,
  GraphEvidence,
  GraphFinding,
  OutlineEntry,
  Reach,
  RelatedCode,
  Unchecked,
} from "@codelens/findings";
export { isAtLeast, SEVERITIES, type Severity } from "@codelens/findings";
export { type AgentBrief, briefAsText, briefReview, submitReview } from "./agent-review.js";
export { diskCache, type ReplyCache } from "./cache/disk-cache.js";
export { type Baseline, parseBaseline } from "./findings/suppress/baseline.js";
export type { SuppressedFinding } from "./findings/suppress/suppress.js";
export type { AnalyzerReport } from "./input/analyzer-report.js";
export { pathMatcher } from "./input/globs.js";
export type { Shard } from "./input/shard.js";
export { type Gemini, gemini } from "./model/gemini/gemini.js";
export type { CallOptions, GeminiOptions } from "./model/gemini/options.js";
export * from "./model/model.js";
export { ModelError, type ModelErrorCode, type ModelErrorFacts } from "./model/model-error.js";
export { type OpenAiCompatible, openAiCompatible } from "./model/openai/openai-compatible.js";
export type { OpenAiCompatibleOptions, ServerCallOptions } from "./model/openai/options.js";
export type { AccountOptions, CallLimits } from "./model/options.js";
export type { Overview } from "./overview/overview.js";
export { type PlannedFile, planReview, type ReviewPlan } from "./plan-review.js";
export { toGitlab } from "./report/formats/gitlab.js";
export { toJson } from "./report/formats/json.js";
export { toMarkdown } from "./report/formats/markdown.js";
export { toRdjson } from "./report/formats/rdjson.js";
export { toSarif } from "./report/formats/sarif.js";
export { mergeReports } from "./report/merge-shards.js";
export { parseReport } from "./report/parse-report.js";
export type { FileDiff, FileReport, Report, Risk } from "./report/report.js";
export { review } from "./review.js";
export type { Brief } from "./reviewers/model/brief/make-brief.js";
export type {
  Dismissal,
  LinkedIssue,
  PendingOptions,
  Progress,
  ReviewOptions,
  Submission,
} from "./reviewers/options.js";
export type { DroppedFinding, Gap, Usage } from "./reviewers/result.js";
export { parseSettings } from "./settings/parse-settings.js";
export type { RuleFile } from "./settings/rule-files/rule-file.js";
export { DEPTHS, type Depth, type PathInstructions, type Settings } from "./settings/settings.js";
