export { captureChange } from "./capture/capture-change.js";
export type * from "./change/change.js";
export { InputError, type InputErrorCode } from "./change/input-error.js";
export { type ParseOptions, parseChange } from "./patch/parse-change.js";
