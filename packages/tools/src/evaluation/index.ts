export { evaluateRepository } from "./evaluate.js";
export type { EvaluationOptions } from "./options.js";
export { toSummary } from "./report/summary.js";
