export { callTool, cancelledOutcome, failedOutcome, type Outcome } from "../calls/call-tool.js";
export { cursorInput } from "../calls/pages.js";
export * from "../calls/reference.js";
export * from "../calls/session.js";
export { slowCalls } from "../calls/slow-calls.js";
export { type CallOptions, needsModel, type Tool } from "../calls/tool.js";
export { emptyPatch, selectDiff, showCurrent } from "../inputs/diff.js";
export { TOOLS } from "./tools.js";
