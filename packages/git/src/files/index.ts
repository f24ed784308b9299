export { decodeText, fileText, isBinary, textOf, utf16Order } from "../change/content.js";
export { repositoryFinder } from "../plumbing/find-root.js";
export * from "./attributes.js";
export { withScratchFolder } from "./scratch-folder.js";
export { isEncrypted, readGuard, whyWithheld, worktreeGuard } from "./withheld.js";
export { resolveWorktreeFile, worktreeReader } from "./worktree.js";
