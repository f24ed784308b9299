export { findRepositoryRoot } from "../find-root.js";
export { sparseAwareReader } from "./checkout-reader.js";
export {
  describeRepository,
  listIgnored,
  type RepositoryFacts,
  trackingOf,
} from "./describe-repository.js";
export { isUnlocked } from "./encrypting-filters.js";
export { type FetchOptions, fetchForComparison } from "./fetch-branch.js";
export { fetchPair, fetchPullRequestPair } from "./fetch-pair.js";
export { hasCommit } from "./has-commit.js";
export { findHooksFolder, type HooksFolder } from "./hooks-folder.js";
export {
  gitVersion,
  listWorktree,
  type WorktreeListing,
  worktreeStatus,
} from "./list-worktree.js";
export { originOf } from "./origin.js";
export { type LoggedCommit, readCommits } from "./read-commits.js";
export { initScratchRepository } from "./scratch-repository.js";
export { stagePair } from "./stage-pair.js";
export { findUnpushed, type PushedRef } from "./unpushed.js";
