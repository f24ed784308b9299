export * from "./finding.js";
export * from "./graph-evidence.js";
export * from "./json.js";
export * from "./own-report.js";
export * from "./unchecked.js";
export * from "./wording.js";
