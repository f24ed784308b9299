export { type ApiChange, findApiChanges } from "./api/find-api-changes.js";
export type { BrokenReference } from "./breaks/describe.js";
export type { Fix } from "./breaks/fixes/fix.js";
export {
  type ChangeGraph,
  type ChangeGraphOptions,
  findBrokenReferences,
  openChangeGraph,
} from "./change/change-graph.js";
export type { Unchecked } from "./change/coverage.js";
export type { GraphFinding } from "./change/graph-finding.js";
export type { Reach } from "./reach/measure-reach.js";
export type { RelatedCode } from "./reach/related-code.js";
