export { redactWholeFile } from "../redact-file.js";
export { redactedJson, redactText } from "./redact.js";
