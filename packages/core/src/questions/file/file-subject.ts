import * as z from "zod";
import system from "../../../prompts/questions/file.md";
import { anchor } from "../../findings/anchor/anchor.js";
import type { SourceFile } from "../../input/source-file.js";
import type { DroppedFinding } from "../../reviewers/result.js";
import type { Subject } from "../ask/ask.js";
import { listWholeFile, redactFiles, type TextFile } from "../ask/whole-files.js";
import { languageOf } from "./language.js";

export interface FileSubject extends Subject {
  source: SourceFile;
  language: string;
  /** With its secrets removed. */
  lines: string[];
}

export function fileSubject(file: TextFile): FileSubject {
  const { byPath, redact } = redactFiles([file]);
  const source = byPath.get(file.path) as SourceFile;
  const lines = source.code[0]?.lines ?? [];
  return {
    system,
    context: listWholeFile(source),
    redact,
    source,
    language: languageOf(file.path),
    lines,
  };
}

/** How the model says where an item is. */
export const claimedPlace = { line: z.int().default(0), quote: z.string().default("") };

export const checkedLine = { line: z.int().describe("Checked against the file.") };

export const droppedItems = z
  .array(z.object({ title: z.string(), reason: z.string() }))
  .describe("Items that could not be placed in the file.");

interface Claimed {
  target: string;
  line: number;
  quote: string;
}

/** Gives each item its true line, by its quote or else by the name of its target. */
export function placeItems<T extends Claimed>(subject: FileSubject, items: T[]) {
  const placed: Omit<T, "quote">[] = [];
  const dropped: DroppedFinding[] = [];
  for (const { quote, ...item } of items) {
    const found = anchor(subject.source, quote, item.line);
    const line = "line" in found ? found.line : lineNaming(subject.lines, item.target, item.line);
    if (line) placed.push({ ...item, line });
    else
      dropped.push({
        title: item.target,
        reason: "neither its quote nor its target is in the file",
      });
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
