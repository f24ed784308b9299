export { isUnlocked } from "../files/local-attributes.js";
export { sparseAwareReader } from "../files/side-readers.js";
export { findRepositoryRoot } from "../plumbing/find-root.js";
export {
  describeRepository,
  hasCommit,
  listIgnored,
  originOf,
  trackingOf,
} from "./describe-repository.js";
export { fetchForComparison } from "./fetch-branch.js";
export { fetchPair, fetchPullRequestPair } from "./fetch-pair.js";
export { findHooksFolder, type HooksFolder } from "./hooks-folder.js";
export { gitVersion, listWorktree, worktreeStatus } from "./list-worktree.js";
export { type LoggedCommit, readCommits } from "./read-commits.js";
export { initScratchRepository } from "./scratch-repository.js";
export { stagePair } from "./stage-pair.js";
export { findUnpushed, type PushedRef } from "./unpushed.js";
