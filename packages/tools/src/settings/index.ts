// A separate entry that imports no package, so that a server can answer before its tools load.
export {
  type Environment,
  EXPANSION_CHECK,
  expandHome,
  firstSet,
  isPlaceholder,
  KEY_VARIABLES,
  MODEL_VARIABLES,
} from "./variables.js";
export { placeholderWarnings, takeEnvironment } from "./take-environment.js";
export { readToolSettings, type ToolSettings } from "./tool-settings.js";
export { DEFAULT_TOOLSETS, TOOLSETS, type Toolset } from "./toolsets.js";
