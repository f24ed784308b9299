import { isDeepStrictEqual } from "node:util";
import type { ZodType } from "zod";
import type { RejectedEntry } from "./model.js";
import { fitSchema, nodeAt, parseReply } from "./read-reply.js";

/** What fits of a reply and of its repairs, taken together. */
export class Draft<T> {
  /** The entries that did not fit, and that no repair has made up for. */
  rejected: RejectedEntry[] = [];
  private data: unknown;

  constructor(private readonly schema: ZodType<T>) {}

  /** Takes in the next answer, and says what is wrong with it if that calls for a repair. */
  add(text: string): string | undefined {
    const data = parseReply(text);
    const read = fitSchema(data, this.schema);
    const problem = "problem" in read ? read.problem : undefined;
    if (typeof data !== "object" || data === null) return problem;
    const rejected = pruneLists(data, this.schema);
    restoreLists(data, this.data);
    // Each entry that a repair adds to a list, fitting or not, answers for one that was rejected.
    const owed = [...new Set(this.rejected.map(({ list }) => list))].flatMap((list) => {
      const added = listIn(data, list).length - listIn(this.data, list).length;
      return inList(this.rejected, list).slice(Math.max(0, added) + inList(rejected, list).length);
    });
    [this.data, this.rejected] = [data, [...owed, ...rejected]];
    const whole = fitSchema(data, this.schema);
    return rejected.length > 0 ? problem : "problem" in whole ? whole.problem : undefined;
  }

  /** Whether it can stand with no repair. An empty list would read as the model's word that all is well. */
  get isUsable(): boolean {
    if (!this.schema.safeParse(this.data).success) return false;
    const filled = Object.entries(Object(this.data)).filter(
      ([, value]) => !Array.isArray(value) || value.length > 0,
    );
    return this.schema.safeParse(Object.fromEntries(filled)).success;
  }

  get value(): T {
    return this.schema.parse(this.data);
  }
}

const inList = (entries: RejectedEntry[], name: string) =>
  entries.filter(({ list }) => list === name);

/**
 * Takes out of a reply's lists what does not fit the schema, and gives the entries that went whole.
 * A faulty part of an entry, such as one piece of evidence, goes alone if the entry can do without it.
 */
function pruneLists(reply: unknown, schema: ZodType): RejectedEntry[] {
  const rejected: RejectedEntry[] = [];
  const problems = new Map<unknown, string>();
  for (;;) {
    // One step in each entry at a time, since a removal shifts the other paths in it.
    const faults = new Map<string, PropertyKey[]>();
    for (const { path, message } of schema.safeParse(reply).error?.issues ?? []) {
      if (typeof path[1] !== "number") continue;
      const entry = nodeAt(reply, path.slice(0, 2));
      if (!problems.has(entry)) problems.set(entry, [...path.slice(2), message].join(": "));
      // What is missing cannot be taken out, so the object that lacks it goes.
      const isMissing = path.length > 2 && nodeAt(reply, path) === undefined;
      faults.set(path.slice(0, 2).join(), isMissing ? path.slice(0, -1) : path);
    }
    if (faults.size === 0) return rejected;
    for (const path of [...faults.values()].sort((a, b) => Number(b[1]) - Number(a[1]))) {
      const [parent, entry] = [nodeAt(reply, path.slice(0, -1)), nodeAt(reply, path)];
      if (Array.isArray(parent)) parent.splice(Number(path.at(-1)), 1);
      else delete parent?.[path.at(-1) as string];
      if (path.length === 2)
        rejected.push({ list: String(path[0]), entry, problem: problems.get(entry) ?? "" });
    }
  }
}

/** The list in a reply's field, or an empty one. */
function listIn(reply: unknown, field: string): unknown[] {
  const value = Object(reply)[field];
  return Array.isArray(value) ? value : [];
}

/** Puts into a repaired reply the entries that fitted in the earlier one, and that it lacks. */
function restoreLists(reply: unknown, earlier: unknown): void {
  if (typeof reply !== "object" || reply === null) return;
  for (const field of Object.keys(Object(earlier))) {
    const now = listIn(reply, field);
    const lost = listIn(earlier, field).filter(
      (entry) => !now.some((other) => isDeepStrictEqual(entry, other)),
    );
    if (lost.length > 0) Object.assign(reply, { [field]: [...lost, ...now] });
  }
}
