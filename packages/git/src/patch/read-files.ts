import type { ChangedFile } from "../change/change.js";
import { diffTooLarge, MAX_DIFF_LINES } from "../change/limits.js";
import { combineEntries } from "./combine-entries.js";
import { GIT_HEADER, readGitEntry } from "./git-entry.js";
import { badPatch, HUNK_HEADER } from "./hunks.js";
import { findOldTree, readMention, readPlainEntry, startsPlainEntry } from "./plain-entry.js";

/** The first line of each mail that `git format-patch` writes. */
const MAIL_START = /^From [0-9a-f]{40,64} Mon Sep 17 00:00:00 2001/;

export function splitLines(text: string): string[] {
  const lines = text.split("\n", MAX_DIFF_LINES + 2);
  if (lines.at(-1) === "") lines.pop();
  if (lines.length > MAX_DIFF_LINES) throw diffTooLarge("lines");
  return lines;
}

/** Finds the files in a patch's lines, passing over the text around them. */
export function readFiles(lines: string[]): ChangedFile[] {
  const entries: ChangedFile[] = [];
  const oldTree = findOldTree(lines);
  let inMessage = false;
  for (let index = 0; index < lines.length; ) {
    const line = lines[index] ?? "";
    if (MAIL_START.test(line)) {
      // A commit message may quote a diff, so where the mail marks its end, go straight there.
      index = endOfMessage(lines, index) ?? index + 1;
      inMessage = true;
    } else if (line.startsWith(GIT_HEADER) || (!inMessage && startsPlainEntry(lines, index))) {
      const entry = (line.startsWith(GIT_HEADER) ? readGitEntry : readPlainEntry)(lines, index);
      entries.push(entry.file);
      index = entry.end;
      inMessage = false;
    } else {
      refuseUnreadable(line, index, inMessage);
      const mention = inMessage ? undefined : readMention(line, oldTree);
      if (mention) entries.push(mention);
      index++;
    }
  }
  return combineEntries(entries);
}

function endOfMessage(lines: string[], start: number): number | undefined {
  for (let index = start + 1; index < lines.length; index++) {
    if (MAIL_START.test(lines[index] ?? "")) break;
    if (lines[index] === "---" && /^ \S.* \| /.test(lines[index + 1] ?? "")) return index;
  }
  return undefined;
}

/** Lines that belong to a change, and whose meaning would be lost if they were passed over. */
function refuseUnreadable(line: string, index: number, inMessage: boolean): void {
  if (/^diff --(cc|combined) /.test(line)) {
    throw badPatch(
      index,
      "this is a combined diff of a merge, which leaves changes out. Compare with one parent: git diff MERGE^ MERGE.",
    );
  }
  if (/^Content-Transfer-Encoding: *(quoted-printable|base64)/i.test(line)) {
    throw badPatch(index, "the mail is encoded. Decode it first: git mailinfo msg patch < mail.");
  }
  if (!inMessage && HUNK_HEADER.test(line)) {
    throw badPatch(index, "this hunk belongs to no file. Include the --- and +++ lines above it.");
  }
}
