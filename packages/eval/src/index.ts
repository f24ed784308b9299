export { evaluateRepository } from "./retrieval/evaluate.js";
export type { EvaluationOptions } from "./retrieval/options.js";
export { toSummary } from "./retrieval/report.js";
export { toCaseFile } from "./review/cases/case.js";
export { reverseFixes } from "./review/cases/reverse-fixes.js";
export { evaluateReviews } from "./review/evaluate-reviews.js";
export type { ReviewArm, ReviewEvaluationOptions } from "./review/run/options.js";
export { toReviewSummary } from "./review/scoring/summary.js";
