export { type FileFixResult, fixFiles } from "./fix/fix-files.js";
export { acceptFindings } from "./review/baseline.js";
export { type ChosenModel, type ModelChoice, modelFromEnvironment } from "./review/model.js";
export type { SettingsSource } from "./review/repository-settings.js";
export * from "./review/review-repository.js";
export type { Environment } from "./settings/variables.js";
