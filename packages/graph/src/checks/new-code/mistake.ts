import type { Comparison } from "../../compare/comparison.js";
import type { Reference } from "../../compare/uses.js";
import type { Definition, Use } from "../../facts/facts.js";
import type { CallShape } from "../../facts/shapes.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import type { Value } from "../../resolve/values.js";
import { wordPattern } from "../../resolve/word-pattern.js";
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

/** How much of a line before a member is searched for its receiver. */
const MAX_RECEIVER = 200;

/** The variable that a member is taken from, or that a row of members starts with, if its line shows one. */
export function receiverOf(now: Snapshot, { site, name, line }: Mistake): string | undefined {
  const text = now.lines(site.file.path)[line - 1] ?? "";
  const end = Math.max(0, text.search(new RegExp(`(?:\\.|->)${wordPattern(name)}`)));
  return /([\w$]+)[\w$.?!>-]*$/.exec(text.slice(Math.max(0, end - MAX_RECEIVER), end))?.[1];
}

/** What a use would need its holder to define. */
export function wantedBy([kind, , chain]: Use): Definition {
  const name = chain.at(-1) ?? "";
  const place = { startLine: 1, endLine: 1 };
  const member = { name, qualified: name, signature: "", exported: true, ...place };
  return { ...member, kind: kind === "calls" ? "method" : "field" };
}
