export { globMatcher } from "../files/glob.js";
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
} from "../files/path-kinds.js";
export { ancestorFolders } from "../files/paths.js";
export { isPrivateFile } from "../files/private-files.js";
