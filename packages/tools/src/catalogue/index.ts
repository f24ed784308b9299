export { callTool, cancelledOutcome, failedOutcome, type Outcome } from "../calls/call-tool.js";
export { describeSettings, describeTool } from "../calls/reference.js";
export { inputSchemaOf, type JsonSchema, outputSchemaOf } from "../calls/schemas.js";
export {
  createHost,
  createSession,
  type Host,
  type HostOptions,
  type Session,
} from "../calls/session.js";
export type { CallOptions, Tool } from "../calls/tool.js";
export { selectDiff, showCurrent } from "../inputs/current.js";
export { TOOLS } from "./tools.js";
