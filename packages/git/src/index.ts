export { captureChange } from "./capture/capture-change.js";
export type {
  Cache,
  CaptureOptions,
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
  Tree,
} from "./change/change.js";
export { InputError, type InputErrorCode } from "./change/input-error.js";
export { type ParseOptions, parseChange } from "./patch/parse-change.js";
