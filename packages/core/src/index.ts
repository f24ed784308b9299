export type {
  Evidence,
  Finding,
  Fix,
  GraphEvidence,
  GraphFinding,
  Reach,
  RelatedCode,
  Unchecked,
} from "@codelens/findings";
export { isAtLeast, SEVERITIES, type Severity } from "@codelens/findings";
export type { AnalyzerReport } from "./analyzers/analyzer-report.js";
export { diskCache, type ReplyCache } from "./cache/reply-cache.js";
export { toGitlab } from "./formats/gitlab.js";
export { toJson } from "./formats/json.js";
export { toMarkdown } from "./formats/markdown.js";
export { toRdjson } from "./formats/rdjson.js";
export { toSarif } from "./formats/sarif.js";
export { type Gemini, gemini } from "./gemini/gemini.js";
export type { CallOptions, GeminiOptions } from "./gemini/options.js";
export type {
  BaseRequest,
  Citation,
  CodeRun,
  ListedModel,
  Model,
  ModelRequest,
  RejectedEntry,
  TextModel,
  TextReply,
  TextRequest,
  ThinkingLevel,
  TokenCounts,
} from "./model/model.js";
export { THINKING_LEVELS } from "./model/model.js";
export { ModelError, type ModelErrorCode, type ModelErrorFacts } from "./model/model-error.js";
export type { AccountOptions, CallLimits } from "./model/options.js";
export { type OpenAiCompatible, openAiCompatible } from "./openai/openai-compatible.js";
export type { OpenAiCompatibleOptions, ServerCallOptions } from "./openai/options.js";
export type { PendingOptions, Progress, ReviewOptions } from "./pipeline/options.js";
export { type PlannedFile, planReview, type ReviewPlan } from "./pipeline/plan-review.js";
export { review } from "./pipeline/review.js";
export { parseReport } from "./report/parse-report.js";
export type {
  DroppedFinding,
  FileDiff,
  FileReport,
  Gap,
  Report,
  Risk,
  SuppressedFinding,
  Usage,
} from "./report/report.js";
export { parseSettings } from "./settings/parse-settings.js";
export type { RuleFile } from "./settings/rule-files.js";
export type { Depth, PathInstructions, Settings } from "./settings/settings.js";
export { DEPTHS } from "./settings/settings.js";
export { mergeReports } from "./shards/merge-reports.js";
export type { Shard } from "./shards/shard.js";
export { type Baseline, parseBaseline } from "./suppress/baseline.js";
export { pathMatcher } from "./triage/globs.js";
