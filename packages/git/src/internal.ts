// For CodeLens's own packages and apps. Any release may change it.
export {
  type AttributeSources,
  addAttributes,
  readAttributes,
  worktreeAttributes,
} from "./files/attributes.js";
export { decodeText, fileText, isBinary, utf16Order } from "./files/content.js";
export { globMatcher } from "./files/glob.js";
export {
  anyOf,
  isBuildOutput,
  isGeneratedSource,
  isLockFile,
  isSourceCode,
} from "./files/path-kinds.js";
export { ancestorFolders } from "./files/paths.js";
export { isPrivateFile } from "./files/private-files.js";
export { vendoredAmong, vendoredIn } from "./files/vendored.js";
export { isEncrypted, readGuard, whyWithheld } from "./files/withheld.js";
export { resolveWorktreeFile, worktreeReader } from "./files/worktree.js";
export { repositoryFinder, worktreeGuard } from "./files/worktree-guard.js";
export { findRepositoryRoot } from "./find-root.js";
export { readPatch } from "./patch/read-patch.js";
export { toPatch } from "./patch/write-patch.js";
export { sparseAwareReader } from "./program/checkout-reader.js";
export {
  describeRepository,
  listIgnored,
  type RepositoryFacts,
  trackingOf,
} from "./program/describe-repository.js";
export { isUnlocked } from "./program/encrypting-filters.js";
export { type FetchOptions, fetchForComparison } from "./program/fetch-branch.js";
export { fetchPair, fetchPullRequestPair } from "./program/fetch-pair.js";
export { hasCommit } from "./program/has-commit.js";
export { findHooksFolder, type HooksFolder } from "./program/hooks-folder.js";
export {
  gitVersion,
  listWorktree,
  type WorktreeListing,
  worktreeStatus,
} from "./program/list-worktree.js";
export { originOf } from "./program/origin.js";
export { type LoggedCommit, readCommits } from "./program/read-commits.js";
export { initScratchRepository } from "./program/scratch-repository.js";
export { stagePair } from "./program/stage-pair.js";
export { findUnpushed, type PushedRef } from "./program/unpushed.js";
