export { applyFixes } from "./fixes/apply-fixes.js";
export { BASELINE_FILE, extendBaseline } from "./suppress/baseline.js";
