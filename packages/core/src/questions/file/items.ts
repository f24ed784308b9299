import * as z from "zod";
import { anchor } from "../../findings/anchor/anchor.js";
import type { DroppedFinding } from "../../reviewers/result.js";
import type { FileSubject } from "./file-subject.js";

/** A list of items as the model is asked for it: each says where it is. */
export const claimedItems = <S extends z.ZodRawShape>(item: z.ZodObject<S>, most: number) =>
  z.array(item.extend({ line: z.int().default(0), quote: z.string().default("") })).max(most);

/** The same list after `placeItems`. */
export const placedItems = <S extends z.ZodRawShape>(item: z.ZodObject<S>) =>
  z.array(item.extend({ line: z.int().describe("Checked against the file.") }));

export const droppedItems = z
  .array(z.object({ title: z.string(), reason: z.string() }))
  .describe("Items that could not be placed in the file.");

/** Gives each item its true line, by its quote or else by the name of its target. */
export function placeItems<T extends { target: string; line: number; quote: string }>(
  subject: FileSubject,
  items: T[],
) {
  const placed: Omit<T, "quote">[] = [];
  const dropped: DroppedFinding[] = [];
  const reason = "neither its quote nor its target is in the file";
  for (const { quote, ...item } of items) {
    const found = anchor(subject.source, quote, item.line);
    const line = "line" in found ? found.line : lineNaming(subject.lines, item.target, item.line);
    if (line) placed.push({ ...item, line });
    else dropped.push({ title: item.target, reason });
  }
  return { placed, dropped };
}

/** The nearest line with the target's own name: `total` for `Cart.total()`. */
function lineNaming(lines: string[], target: string, claimed: number): number | undefined {
  const wordsOf = (text: string): string[] => text.match(/[\p{L}\d_$]+/gu) ?? [];
  const written = (/`([^`]+)`/.exec(target)?.[1] ?? target).replace(/\(.*/s, "").trim();
  // Of a phrase, one word could be anywhere, so all of it has to be there.
  const isPhrase = /\s/.test(written);
  const name = isPhrase ? written : (wordsOf(written).at(-1) ?? "");
  return lines
    .flatMap((text, index) =>
      text.includes(name) && (isPhrase || wordsOf(text).includes(name)) ? [index + 1] : [],
    )
    .sort((a, b) => Math.abs(a - claimed) - Math.abs(b - claimed))[0];
}
