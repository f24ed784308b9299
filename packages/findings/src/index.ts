export type { Evidence, Finding, Fix } from "./finding.js";
export { bySeverity, isAtLeast, SEVERITIES, type Severity } from "./finding.js";
export type { GraphEvidence, GraphFinding, Reach, RelatedCode } from "./graph-evidence.js";
export { describeUnchecked, notChecked, type Unchecked } from "./unchecked.js";
export { count, listSome } from "./wording.js";
