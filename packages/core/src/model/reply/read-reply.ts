import type { ZodType, core as zod } from "zod";
import { parseJson } from "./json.js";

type Reading<T> = { value: T } | { problem: string };

/** Checks a reply against its schema, after mending the faults that lose nothing of substance. */
export function readReply<T>(text: string, schema: ZodType<T>): Reading<T> {
  return fitSchema(parseJson(text), schema);
}

/** It mends `data` in place. */
export function fitSchema<T>(data: unknown, schema: ZodType<T>): Reading<T> {
  if (data === undefined) return { problem: "the reply is not valid JSON" };
  let result = schema.safeParse(data);
  if (!result.success) {
    for (const issue of result.error.issues) mend(data, issue);
    result = schema.safeParse(data);
  }
  if (result.success) return { value: result.data };
  const problems = result.error.issues.map(
    ({ path, message }) => `${path.join(".") || "the reply"}: ${message}`,
  );
  return { problem: problems.join("; ") };
}

type Node = Record<PropertyKey, unknown> | undefined;

export const nodeAt = (data: unknown, path: readonly PropertyKey[]) =>
  path.reduce<Node>((node, key) => node?.[key] as Node, data as Node);

/**
 * Gemini does not enforce string lengths, and may write null for a field that it leaves out. A model
 * that no grammar holds also writes "High" for "high", and "12" for 12.
 */
function mend(data: unknown, issue: zod.$ZodIssue): void {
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
  if (typeof value === "string") {
    parent[key] = `${value.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
  }
}
