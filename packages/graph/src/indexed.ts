export { IndexBusyError, type WaitOptions } from "./build/freshness.js";
export type { IndexProgress } from "./build/update.js";
export type { Edge, Hit, Neighbour } from "./queries/edges.js";
export type { Impact } from "./queries/impact.js";
export { impactToMermaid, overviewToMermaid } from "./queries/mermaid.js";
export type { Target } from "./queries/targets.js";
export { checkInstall } from "./service/health.js";
export { type CodeIndex, type IndexOptions, openIndex } from "./service/open-index.js";
export { readUsage } from "./store/usage.js";
