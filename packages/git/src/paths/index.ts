export { globMatcher } from "./glob.js";
export * from "./path-kinds.js";
export { isPrivateFile } from "./private-files.js";
export { ancestorFolders, pathBelow } from "./repository-paths.js";
export { statsOf } from "./scope.js";
export { vendoredAmong, vendoredIn } from "./vendored.js";
