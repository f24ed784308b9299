export { contentHash } from "../input/hash.js";
export { parseShard } from "../input/shard.js";
export { missedFiles } from "./coverage.js";
export { withoutFindings } from "./finish-report.js";
export { printable, printableLine } from "./printable.js";
export {
  describeGap,
  describeSuppressed,
  describeUsage,
  fixAsDiff,
  removedAsDiff,
} from "./wording.js";
