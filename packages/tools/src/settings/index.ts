// A separate entry that imports no package, so that a server can answer before its tools load.

export { placeholderWarnings, takeEnvironment } from "./take-environment.js";
export * from "./tool-settings.js";
export * from "./variables.js";
