import { isDeepStrictEqual } from "node:util";
import { clip, isRecord, parseJson } from "@codelens/findings";
import type { ZodType, core as zod } from "zod";
import type { RejectedEntry } from "../model.js";
import { repairJson } from "./json.js";

type Reading<T> = { value: T } | { problem: string };

const parseReply = (text: string) => parseJson(text.trim().replace(/^```(?:json)?|```$/g, ""));

/** Checks a reply against its schema, after harmless coercions. */
export function readReply<T>(text: string, schema: ZodType<T>): Reading<T> {
  return fitSchema(parseReply(text), schema);
}

/** Coerces `data` in place. */
function fitSchema<T>(data: unknown, schema: ZodType<T>): Reading<T> {
  if (data === undefined) return { problem: "the reply is not valid JSON" };
  let result = schema.safeParse(data);
  if (!result.success) {
    for (const issue of result.error.issues) coerce(data, issue);
    result = schema.safeParse(data);
  }
  if (result.success) return { value: result.data };
  const problems = result.error.issues.map(
    ({ path, message }) => `${path.join(".") || "the reply"}: ${message}`,
  );
  return { problem: problems.join("; ") };
}

type Node = Record<PropertyKey, unknown> | undefined;

const nodeAt = (data: unknown, path: readonly PropertyKey[]) =>
  path.reduce<Node>((node, key) => node?.[key] as Node, data as Node);

/**
 * Gemini does not enforce string lengths, and may write null for a field that it leaves out. A model
 * with no constrained decoding also writes "High" for "high", and "12" for 12.
 */
function coerce(data: unknown, issue: zod.$ZodIssue): void {
  const parent = nodeAt(data, issue.path.slice(0, -1));
  const key = issue.path.at(-1);
  if (!parent || key === undefined) return;
  const value = parent[key];
  if (value === null) parent[key] = undefined;
  if (typeof value === "string" && issue.code === "invalid_value") {
    const plain = (word: unknown) =>
      String(word)
        .toLowerCase()
        .replace(/[\s_-]/g, "");
    parent[key] = issue.values.find((allowed) => plain(allowed) === plain(value)) ?? value;
  }
  if (issue.code === "invalid_type" && issue.expected === "number" && typeof value === "string") {
    if (/^\d+$/.test(value)) parent[key] = Number(value);
  }
  if (issue.code !== "too_big") return;
  const most = Number(issue.maximum);
  if (Array.isArray(value)) parent[key] = value.slice(0, most);
  if (typeof value === "string") parent[key] = clip(value, most);
}

/** Accumulates the valid parts of a reply and of its repairs. */
export class ReplyBuilder<T> {
  /** The invalid entries that no repair has replaced. */
  rejected: RejectedEntry[] = [];
  private data: unknown;
  /** Set while `data` is only a guess at a reply that was not in the form asked for. */
  private isGuess = false;

  constructor(private readonly schema: ZodType<T>) {}

  /** Takes in the next answer, and says what is wrong with it if that calls for a repair. */
  add(text: string): string | undefined {
    const parsed = parseReply(text);
    const problem = this.problemIn(parsed);
    const data = isRecord(parsed) ? parsed : this.guessAt(text);
    if (!data) return problem;
    this.isGuess = data !== parsed;
    const rejected = pruneLists(data, this.schema);
    restoreLists(data, this.data);
    // Each entry that a repair adds to a list, fitting or not, replaces one that was rejected.
    const unrepaired = [...new Set(this.rejected.map(({ list }) => list))].flatMap((list) => {
      const added = listIn(data, list).length - listIn(this.data, list).length;
      return inList(this.rejected, list).slice(Math.max(0, added) + inList(rejected, list).length);
    });
    [this.data, this.rejected] = [data, [...unrepaired, ...rejected]];
    return rejected.length > 0 || this.isGuess ? problem : this.problemIn(data);
  }

  /** Whether it is valid without a repair. A list left empty by pruning would look like a clean review. */
  get isUsable(): boolean {
    if (this.isGuess || !this.schema.safeParse(this.data).success) return false;
    const filled = Object.entries(Object(this.data)).filter(
      ([, value]) => !Array.isArray(value) || value.length > 0,
    );
    return this.schema.safeParse(Object.fromEntries(filled)).success;
  }

  get value(): T {
    return this.schema.parse(this.data);
  }

  private problemIn(data: unknown): string | undefined {
    const read = fitSchema(data, this.schema);
    return "problem" in read ? read.problem : undefined;
  }

  /** The entries in broken JSON or in a bare list, so that a repair which omits them does not erase them. */
  private guessAt(text: string): object | undefined {
    const value = parseReply(repairJson(text));
    const [list, other] = (this.schema.safeParse({}).error?.issues ?? []).flatMap((issue) =>
      issue.code === "invalid_type" && issue.expected === "array" ? String(issue.path[0]) : [],
    );
    if (!list || other) return undefined;
    const entries = Array.isArray(value) ? value.filter(isRecord) : listIn(value, list);
    // What cannot be read at all still counts as an entry to be repaired.
    const hasUnread = entries.length === 0 && new RegExp(`"${list}"\\s*:\\s*\\[\\s*\\{`).test(text);
    if (entries.length === 0 && !hasUnread) return undefined;
    const data = { [list]: hasUnread ? [{}] : entries };
    fitSchema(data, this.schema);
    return data;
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
function restoreLists(reply: object, earlier: unknown): void {
  for (const field of Object.keys(Object(earlier))) {
    const now = listIn(reply, field);
    const lost = listIn(earlier, field).filter(
      (entry) => !now.some((other) => isDeepStrictEqual(entry, other)),
    );
    if (lost.length > 0) Object.assign(reply, { [field]: [...lost, ...now] });
  }
}
