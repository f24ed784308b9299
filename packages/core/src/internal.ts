// For CodeLens's own packages and apps. Any release may change it.

export { MAX_ANALYZER_REPORT_BYTES } from "./analyzers/analyzer-report.js";
export { joinPackedCaches, portableCache } from "./cache/portable-cache.js";
export { formats } from "./formats/index.js";
export * as markdown from "./formats/markdown-text.js";
export { DEFAULT_MODEL } from "./gemini/options.js";
export { missedFiles } from "./report/coverage.js";
export { withoutFindings } from "./report/finish-report.js";
export { contentHash } from "./report/hash.js";
export { printable, printableLine } from "./report/printable.js";
export {
  count,
  describeGap,
  describeSuppressed,
  describeUnchecked,
  describeUsage,
  fixAsDiff,
  listSome,
  removedAsDiff,
} from "./report/wording.js";
export { redactedJson, redactText } from "./secrets/redact.js";
export { settingsJsonSchema } from "./settings/parse-settings.js";
export { resolvePatterns } from "./settings/resolve-patterns.js";
export { readRuleFiles } from "./settings/rule-files.js";
export { DEFAULT_MAX_TOKENS } from "./settings/settings.js";
export { parseShard } from "./shards/shard.js";
export { redactWholeFile } from "./source/redact-file.js";
export { BASELINE_FILE, extendBaseline } from "./suppress/baseline.js";
export { applyFixes } from "./verify/apply-fixes.js";
