export { parseShard } from "../shards/shard.js";
export { missedFiles } from "./coverage.js";
export { withoutFindings } from "./finish-report.js";
export { contentHash } from "./hash.js";
export { printable, printableLine } from "./printable.js";
export {
  describeGap,
  describeSuppressed,
  describeUsage,
  fixAsDiff,
  removedAsDiff,
} from "./wording.js";
