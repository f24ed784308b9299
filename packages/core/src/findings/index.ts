export { BASELINE_FILE, extendBaseline } from "../suppress/baseline.js";
export { applyFixes } from "../verify/apply-fixes.js";
