export type { Cache } from "./cache.js";
export { type CaptureOptions, captureChange } from "./capture-change.js";
export type {
  Change,
  ChangedFile,
  DiffLine,
  FileAttributes,
  FileContent,
  FileReader,
  Hunk,
  Selector,
  Side,
  TextFinder,
} from "./change.js";
export { InputError, type InputErrorCode } from "./input-error.js";
export { type ParseOptions, parseChange } from "./patch/parse-change.js";
