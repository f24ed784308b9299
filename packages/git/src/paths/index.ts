export { globMatcher } from "./glob.js";
export {
  anyOf,
  isBuildOutput,
  isFixture,
  isGeneratedSource,
  isLockFile,
  isProse,
  isRegistrySettings,
  isSourceCode,
  isTest,
} from "./path-kinds.js";
export { isPrivateFile } from "./private-files.js";
export { ancestorFolders, pathBelow } from "./repository-paths.js";
