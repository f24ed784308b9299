import { isGeneratedSource } from "@codelens/git/paths";
import type { Comparison } from "../../compare/comparison.js";
import type { FileChange } from "../../compare/file-changes.js";
import { lineStartsOf } from "../../compare/line-starts.js";
import type { Facts } from "../../facts/facts.js";
import { isCommentLine } from "../../resolve/language.js";
import { hasWord, wordPattern } from "../../resolve/word-pattern.js";
import { freeNamesIn, reshapedCalls, type Target } from "./new-uses.js";

/** With more added lines, searching the old text for each of their words costs more than it saves. */
const MAX_COMPARED_LINES = 400;
/** How much of a call's text is read to count its arguments. */
const MAX_CALL_CHARS = 1500;
const MAX_EARLIER_CALLS = 20;

/** A word with what stands around it: the word and the dot before a member, and the bracket of a call. */
const EXPRESSION =
  /(?<=([\w$]{0,60}[)\]]?(?:[?!]?\.|->|::))?)(?<![\w$])([A-Za-z_$][\w$]*)(?=(\()?)/g;
const ARGUMENT_PART =
  /(["'`])(?:\\.|(?!\1)[^\\\n])*\1|(?<=[(,]\s{0,80})\w+(?==[^=])|,(?!\s*\))|[()[\]{}]/g;

const OWN_RECEIVER = /^\$?(self|this|cls)\b/;
const STRING_OR_COMMENT = /"""[\s\S]*?"""|(["'])(?:\\.|[^\\\n])*?\1| (?:#|\/\/) .*/g;

/** A generator's output is as sound as its input. */
export const hasNewCodeRules = ({ path, file, language }: FileChange) =>
  language.references?.newCode !== undefined &&
  !file.attributes?.generated &&
  !isGeneratedSource(path);

/**
 * The changed files with new code to check. What a file wrote the same way before needs no look-up,
 * and that is most of an ordinary edit.
 */
export function targetsOf(comparison: Comparison): Target[] {
  return comparison.files.flatMap((change) => {
    const { path, oldPath, after } = change;
    if (!after || !hasNewCodeRules(change)) return [];
    const [old = "", now = ""] = [
      change.before && comparison.read("old", oldPath).text,
      comparison.read("new", path).text,
    ];
    const target = targetOf(change, after, old, now);
    return target.lines.size + target.names.size > 0 ? target : [];
  });
}

function targetOf(change: FileChange, after: Facts, old: string, now: string): Target {
  const { file, language } = change;
  const edits = file.hunks.flatMap((hunk) => hunk.lines);
  const added = edits.filter(
    ({ kind, text }) => kind === "added" && !isCommentLine(language, text),
  );
  const names = newNames(change, after, now);
  const lines = new Set(reshapedCalls(change, after));
  const all = new Set([...added.map(({ newLine }) => newLine), ...lines]);
  if (old === "" || added.length > MAX_COMPARED_LINES)
    return { change, lines: all, names, repeated: new Set() };

  const starts = lineStartsOf(now);
  const [repeated, novel] = [new Set<string>(), new Set<string>()];
  const oldCode = old
    .split("\n")
    .filter((line) => !isCommentLine(language, line))
    .join("\n");
  // With several classes, the same text may mean another one's member.
  const hasClasses = oldCode.split(/\bclass /, 3).length > 2;
  for (const { text, newLine } of added)
    for (const { 1: lead = "", 2: name = "", 3: bracket, index } of text.matchAll(EXPRESSION)) {
      const note = (kind: string, isRepeated: boolean) => {
        const isKnown = isRepeated && !(hasClasses && OWN_RECEIVER.test(lead));
        (isKnown ? repeated : novel).add(`${kind} ${newLine} ${name}`);
        if (!isKnown) lines.add(newLine);
      };
      if (lead) note("member", hasWord(oldCode, lead + name));
      if (!bracket || (!lead && language.references?.isBuiltIn(name))) continue;
      const shape = shapeAt(now, (starts[newLine - 1] ?? 0) + index + name.length);
      note("call", shapesOf(oldCode, lead, name).includes(shape));
    }
  // Imports and keys have no dot or bracket to go by.
  for (const [kind, , , at, , isKey] of after.uses)
    if (kind === "imports" || isKey) for (const line of at) if (all.has(line)) lines.add(line);
  for (const key of novel) repeated.delete(key);
  return { change, lines, names, repeated };
}

/** The commas and keywords of the arguments that start at a bracket. */
function shapeAt(text: string, start: number): string {
  const call = text.slice(start, start + MAX_CALL_CHARS);
  let [shape, depth] = [/^\(\s*\)/.test(call) ? "" : "_", 0];
  for (const { 0: part, 1: quote } of call.matchAll(ARGUMENT_PART)) {
    if (/^[([{]/.test(part)) depth++;
    else if (/^[)\]}]/.test(part)) depth--;
    else if (depth === 1 && !quote) shape += part;
    if (depth === 0) return shape;
  }
  return call;
}

function shapesOf(text: string, lead: string, name: string): string[] {
  const shapes: string[] = [];
  const calls = new RegExp(`${lead ? "" : "(?<![.>:])"}${wordPattern(lead + name)}\\(`, "g");
  for (const { 0: start, index } of text.matchAll(calls))
    if (shapes.push(shapeAt(text, index + start.length - 1)) >= MAX_EARLIER_CALLS) break;
  return shapes;
}

/** The names that the change leaves free, less those that unchanged lines show to be bound outside an excerpt. */
function newNames({ before, file, language, isExcerpt }: FileChange, after: Facts, text: string) {
  const wasFree = new Set(before && freeNamesIn(before).map(([, , [name]]) => name));
  const edits = file.hunks.flatMap((hunk) => hunk.lines);
  const added = new Set(edits.flatMap(({ kind, newLine }) => (kind === "added" ? newLine : [])));
  const removed = edits.flatMap((edit) => (edit.kind === "removed" ? edit.text : [])).join("\n");
  let lines: string[] | undefined;

  function isBoundOutside(name: string, at: number): boolean {
    if (hasWord(removed, name)) return false;
    const around = after.outline.definitions.findLast(
      ({ startLine, endLine, isLocal }) => startLine <= at && at <= endLine && !isLocal,
    );
    const bare = new RegExp(`(?<![."'])${wordPattern(name)}(\\()?`);
    lines ??= text.replace(STRING_OR_COMMENT, (all) => all.replace(/.+/g, "")).split("\n");
    return lines.some((line, index) => {
      const match = line.includes(name) && !added.has(index + 1) && bare.exec(line);
      if (!match || isCommentLine(language, line)) return false;
      const isInScope = index < at && index + 1 >= (around?.startLine ?? 0);
      // Elsewhere, a name in lower case that is not called may be another function's variable.
      return (
        isInScope || match[1] !== undefined || /^_*\p{Lu}/u.test(name) || line.startsWith(name)
      );
    });
  }
  const names = new Set<string>();
  for (const [, , [name = ""], [line = 0]] of freeNamesIn(after)) {
    if (wasFree.has(name) || names.has(name) || language.references?.isBuiltIn(name)) continue;
    if (!isExcerpt || !isBoundOutside(name, line)) names.add(name);
  }
  return names;
}
