export { callTool, cancelledOutcome, failedOutcome, type Outcome } from "../calls/call-tool.js";
export {
  describeSettings,
  describeTool,
  inputSchemaOf,
  type JsonSchema,
  outputSchemaOf,
} from "../calls/reference.js";
export {
  createRuntime,
  createSession,
  type Runtime,
  type RuntimeOptions,
  type Session,
} from "../calls/session.js";
export type { CallOptions, Tool } from "../calls/tool.js";
export { selectDiff, showCurrent } from "../inputs/diff.js";
export { TOOLS } from "./tools.js";
