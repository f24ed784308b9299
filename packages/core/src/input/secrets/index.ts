export { redactedJson, redactText, redactWholeFile } from "./redact.js";
