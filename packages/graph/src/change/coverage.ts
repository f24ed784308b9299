import type { Side } from "@codelens/git";
import { append } from "../resolve/multimap.js";
import type { GraphFinding } from "./graph-finding.js";
import type { Sides } from "./sides.js";

/** Files on which a check says nothing, though something may be wrong there. */
export interface Unchecked {
  check: GraphFinding["rule"];
  files: string[];
  reason: string;
}

const SUBJECTS = {
  "broken-reference": "The search for broken references",
  "api-change": "The comparison of the public API",
  "untested-change": "The search for users and tests",
};

/** Collects what one check leaves out. */
export class Coverage {
  /** What the check has no rules for. */
  readonly unchecked: Unchecked[] = [];
  /** What it should have covered, and could not. */
  readonly gaps: Unchecked[] = [];

  constructor(private readonly check: Unchecked["check"]) {}

  skips(files: readonly string[], reason: string): this {
    return this.note(this.unchecked, files, reason);
  }

  /** `cause` completes "…could not finish:". */
  stops(files: readonly string[], cause: string): this {
    return this.note(this.gaps, files, `${SUBJECTS[this.check]} could not finish: ${cause}`);
  }

  /** Notes those of these loaded files that gave no facts, or only some. */
  needed(sides: Sides, files: readonly (readonly [Side, string])[]): this {
    const [unread, unparsed] = [new Map<string, string[]>(), [] as string[]];
    for (const [side, path] of files) {
      const fault = sides.faultOf(side, path);
      if (fault) append(unread, fault, path);
      else if (sides.isPartlyParsed(side, path)) unparsed.push(path);
    }
    for (const [fault, paths] of unread) this.stops(paths, `${fault}.`);
    return this.skips(
      unparsed,
      "The code is minified, has a syntax error, or has a form that the parser does not know.",
    );
  }

  /** Each entry as a sentence. */
  get warnings(): string[] {
    return [...this.gaps, ...this.unchecked].map(({ files, reason }) => {
      const more = files.length > 3 ? ` and ${files.length - 3} more` : "";
      return `${reason} Not checked: ${files.slice(0, 3).join(", ")}${more}.`;
    });
  }

  private note(list: Unchecked[], files: readonly string[], reason: string): this {
    if (files.length > 0) list.push({ check: this.check, files: [...new Set(files)], reason });
    return this;
  }
}
