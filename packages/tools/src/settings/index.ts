// A separate entry that imports no package, so that a server can answer before its tools load.

export { placeholderWarnings, takeEnvironment } from "./take-environment.js";
export {
  DEFAULT_TOOLSETS,
  readToolSettings,
  TOOLSETS,
  type ToolSettings,
  type Toolset,
} from "./tool-settings.js";
export {
  type Environment,
  EXPANSION_CHECK,
  expandHome,
  firstSet,
  homeFromEnvironment,
  isPlaceholder,
  KEY_VARIABLES,
  MODEL_VARIABLES,
  usesModelServer,
} from "./variables.js";
