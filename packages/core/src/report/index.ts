export { contentHash } from "../input/hash.js";
export { parseShard } from "../input/shard.js";
export * from "./breakdown.js";
export { withoutFindings } from "./finish-report.js";
export { printable, printableLine } from "./printable.js";
export * from "./problems.js";
export { missedFiles } from "./report.js";
export * from "./wording.js";
