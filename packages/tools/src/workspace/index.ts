// Writing to the user's files safely: where a path leads, a lock, and an atomic replace.
export { withFolderLock } from "./folder-lock.js";
export { pathBelow, realLocation } from "./paths.js";
export { replaceFile } from "./replace-file.js";
