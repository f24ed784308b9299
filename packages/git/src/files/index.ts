export { decodeText, fileText, isBinary, utf16Order } from "../change/content.js";
export {
  type AttributeSources,
  addAttributes,
  readAttributes,
  worktreeAttributes,
} from "./attributes.js";
export { vendoredAmong, vendoredIn } from "./vendored.js";
export { isEncrypted, readGuard, whyWithheld } from "./withheld.js";
export { resolveWorktreeFile, worktreeReader } from "./worktree.js";
export { repositoryFinder, worktreeGuard } from "./worktree-guard.js";
