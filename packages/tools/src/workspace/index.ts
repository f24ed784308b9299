export { withFolderLock } from "./folder-lock.js";
export { replaceFile } from "./replace-file.js";
