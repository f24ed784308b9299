import type { Comparison, Uses } from "../../compare/comparison.js";
import type { Reference } from "../../compare/uses.js";
import type { CallShape } from "../../facts/shapes.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import type { Entity, Value } from "../../resolve/values.js";
import type { Overloads } from "./calls.js";

/** A use that worked on the old side and cannot on the new. */
export type Break = Reference & {
  path: string;
  line: number;
  isImport: boolean;
  isKey?: boolean;
  /** The name lost its definition, but something unseen may still supply it. */
  isUnsure?: boolean;
} /** `was` is a file, or a package's folder. */ & (
    | { kind: "module"; was: string }
    | { kind: "name" | "member"; was: Entity; holder: Value }
    /** The file itself defined or imported the name. */
    | { kind: "unbound"; was: Entity }
    | { kind: "call"; call: CallShape; was: Overloads; now: Overloads; problem: string }
  );

/** The uses of the changed names, with the comparison and its old side. */
export interface Context extends Uses {
  comparison: Comparison;
  old: Snapshot;
}

export const LEFTOVER_NAME = "leftover-name";

/** What the checks for broken references share. */
export const BROKEN_REFERENCE = {
  rule: "broken-reference",
  activity: "The search for broken references",
};
