// For CodeLens's own packages and apps. Any release may change it.
export { homeFromEnvironment, replyCacheIn } from "./environment/home.js";
export { loadLastReview, saveLastReview } from "./fix/last-review.js";
export { loadRepositorySettings } from "./review/repository-settings.js";
export { withFolderLock } from "./workspace/folder-lock.js";
export { replaceFile } from "./workspace/replace-file.js";
