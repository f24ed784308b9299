export { redactWholeFile } from "../source/redact-file.js";
export { redactedJson, redactText } from "./redact.js";
