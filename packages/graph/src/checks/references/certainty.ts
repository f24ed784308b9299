import type { Comparison } from "../../compare/comparison.js";
import { renamedTo } from "../../compare/successors.js";
import { isDistinctive } from "../../facts/facts.js";
import { isOpen, mayDeclare, typeIn } from "../../resolve/absence.js";
import { outsideBasesOf } from "../../resolve/outside-bases.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import type { Entity, Value } from "../../resolve/values.js";
import { escaped, wordPattern } from "../../resolve/word-pattern.js";
import type { Context } from "./break.js";

/** How sure it is that a name is gone. `undefined` where there is a reason to think that it is not. */
export type Certainty = "certain" | "likely" | undefined;

/** What a name is looked up in, on each side. */
interface Holders {
  old: Value | undefined;
  now: Value;
}

const MAX_ANNOTATION_LINES = 12;
const ANNOTATION = /^\s*(@|#?\[|\/?\*)/;

export const weakest = (all: Certainty[]): Certainty =>
  all.includes(undefined) ? undefined : all.includes("likely") ? "likely" : "certain";

/**
 * Whether `was`, which code knows as `name`, is gone from its holder. What could supply any name
 * counts for little if it was there before, since the project had to define this one all the same.
 */
export function certaintyOfLoss(
  context: Context,
  was: Entity,
  name: string,
  holders: Holders,
): Certainty {
  const { old, now } = context;
  const member = { ...was.definition, name };
  if (mayDeclare(now, holders.now, member)) return undefined;
  const despiteBases = despiteOutsideBases(context, was, holders);
  if (!isOpen(now, holders.now, member)) return despiteBases;
  const wasOpen = holders.old !== undefined && isOpen(old, holders.old, member);
  // A proxy may go on forwarding what the member forwarded.
  const forwarded = new RegExp(`(?:\\.|->)${wordPattern(name)}(?!\\s*=[^=])`);
  const isLikely = wasOpen && was.index >= 0 && !forwarded.test(textOf(old, was));
  return isLikely ? weakest([despiteBases, "likely"]) : undefined;
}

function despiteOutsideBases(context: Context, was: Entity, holders: Holders): Certainty {
  const { old, now, comparison } = context;
  const [type, oldType] = [typeIn(holders.now), holders.old && typeIn(holders.old)];
  const bases = type ? outsideBasesOf(now, type) : [];
  if (!type || bases.length === 0) return "certain";
  const { name } = was.definition;
  const rules = type.file.language.references?.outsideBases;
  if (!rules || type.definition.isUnion || bases.some(({ known }) => known?.members?.test(name)))
    return undefined;
  const open = bases.filter(({ known }) => !known || known.makesFields);
  if (open.length === 0) return "certain";

  const earlier = new Set(oldType && outsideBasesOf(old, oldType).map((base) => base.name));
  if (open.some((base) => !earlier.has(base.name)) || rules.overrides(textOf(old, was), name))
    return undefined;
  // As in `related_name="orders"` or `annotate(total=…)`.
  const word = escaped(name);
  if (open.every(({ known }) => known))
    return gained(comparison, `\\w=["']${word}["']|(?:[(,] ?|^\\s+)${word}=[\\w.]+\\(`) > 0
      ? undefined
      : "certain";

  if (rules.commonMembers.test(name)) return undefined;
  if (rules.marksOverrides) return "certain";
  // Nobody renames an override, or takes its callers away with it.
  const isRenamed = renamedTo(comparison, was) !== undefined;
  const losesUses = gained(comparison, `(?:\\.|->|::)${wordPattern(name)}`) < 0;
  // An interface often repeats a member of its base.
  if (type.definition.kind === "interface") return isRenamed || losesUses ? "likely" : undefined;
  return isRenamed || (losesUses && isDistinctive(name)) ? "certain" : "likely";
}

/** A definition's text, with the annotations above it. */
function textOf(side: Snapshot, { file, definition: { startLine, endLine } }: Entity): string {
  const lines = side.lines(file.path);
  const above = lines.slice(Math.max(0, startLine - 1 - MAX_ANNOTATION_LINES), startLine - 1);
  const count = above.length - 1 - above.findLastIndex((line) => !ANNOTATION.test(line));
  return lines.slice(startLine - 1 - count, endLine).join("\n");
}

/** By how many the lines of code that match a pattern grow with the change. */
function gained(comparison: Comparison, pattern: string): number {
  return comparison.keep(`gained ${pattern}`, () => {
    const matcher = new RegExp(pattern);
    let count = 0;
    for (const { file } of comparison.files)
      for (const { lines } of file.hunks)
        for (const { kind, text } of lines)
          if (kind !== "context" && matcher.test(text)) count += kind === "added" ? 1 : -1;
    return count;
  });
}
