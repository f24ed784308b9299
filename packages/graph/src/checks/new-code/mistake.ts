import type { Comparison } from "../../compare/comparison.js";
import type { Reference } from "../../compare/uses.js";
import type { Definition, Use } from "../../facts/facts.js";
import type { CallShape } from "../../facts/shapes.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import type { Value } from "../../resolve/values.js";
import type { Overloads } from "../references/calls.js";

/** A use that cannot work, and did not on the old side either. */
export type Mistake = Reference & { written: Use; name: string; line: number } & (
    | { kind: "module"; places: string[] }
    | { kind: "member"; holder: Value }
    /** Nothing defines or imports a bare name. */
    | { kind: "name"; source?: Source }
    | { kind: "call"; call: CallShape; callee: Overloads; problem: string }
  );

/** Where a name is imported or defined. */
export interface Source {
  path: string;
  line: number;
  kind: "removed import" | "import" | "definition";
}

/** The whole of the new side, with the files that hold each suspected name. */
export interface Scene {
  comparison: Comparison;
  now: Snapshot;
  hits: ReadonlyMap<string, readonly string[]>;
}

/** What a use would need its holder to define. */
export function wantedBy([kind, , chain]: Use): Definition {
  const name = chain.at(-1) ?? "";
  const place = { startLine: 1, endLine: 1 };
  const member = { name, qualified: name, signature: "", exported: true, ...place };
  return { ...member, kind: kind === "calls" ? "method" : "field" };
}
