import { hash } from "node:crypto";
import { isRecord } from "@codelens/findings";
import { partitionPoint } from "@codelens/findings/lists";
import { isPassage, partOf } from "./passages.js";

/** A value of at most this many characters is never divided. */
const SMALL = 2000;
/** A line, or as much of a long one as stays together. JSON may write each character as six. */
const TEXT_PIECE = /[^\n]{1,500}\n?|\n/gu;

/** A JSON value as a row of pieces, of which any stretch makes a value of the same shape. */
interface Row {
  length: number;
  slice(from: number, to: number): unknown;
  /** Where a page had better end than at `to`, inside this row. `from` is negative if the page starts before the row. */
  endFor?(from: number, to: number): number;
}

export const sizeOf = (value: unknown) => JSON.stringify(value)?.length ?? 0;
const isLong = (value: unknown) => sizeOf(value) > SMALL;

function rowOf(value: unknown): Row {
  const undivided = { length: 1, slice: () => value };
  if (!isLong(value)) return undivided;
  if (Array.isArray(value)) return listRow(value);
  if (isRecord(value))
    return Object.values(value).some(isLong) ? recordRow(value, isLong) : undivided;
  return textRow(String(value));
}

function textRow(text: string): Row {
  const pieces = text.match(TEXT_PIECE) ?? [];
  return {
    length: pieces.length,
    slice: (from, to) => pieces.slice(from, to).join(""),
    // A text that does not fit starts the next page, and is then cut at the end of a line.
    endFor(from, to) {
      if (from < 0) return 0;
      const lineEnd = pieces.findLastIndex((piece, at) => at < to && piece.endsWith("\n")) + 1;
      return lineEnd > from ? lineEnd : to;
    },
  };
}

/** The rows one after another, each with its place in the whole. */
function joined(rows: Row[]) {
  let length = 0;
  const parts = rows.map((row) => {
    const start = length;
    length += row.length;
    const within = (at: number) => Math.min(row.length, Math.max(0, at - start));
    return {
      endFor: (from: number, to: number) =>
        to > start && to < start + row.length && row.endFor
          ? start + row.endFor(from - start, to - start)
          : to,
      count: (from: number, to: number) => within(to) - within(from),
      slice: (from: number, to: number) => row.slice(within(from), within(to)),
    };
  });
  const endFor = (from: number, to: number) =>
    parts.reduce((end, part) => Math.min(end, part.endFor(from, to)), to);
  return { length, parts, endFor };
}

function listRow(items: unknown[]): Row {
  const { length, parts, endFor } = joined(items.map(rowOf));
  return {
    length,
    endFor,
    slice: (from, to) =>
      parts.filter((part) => part.count(from, to) > 0).map((part) => part.slice(from, to)),
  };
}

/** The fields that are not divided are on every page, to say what the pieces belong to. */
function recordRow(record: Record<string, unknown>, isDivided: (value: unknown) => boolean) {
  const divided = Object.entries(record).filter(([, value]) => isDivided(value));
  const { length, parts, endFor } = joined(
    divided.map(([, value]) => (Array.isArray(value) ? listRow(value) : rowOf(value))),
  );
  const content = parts[divided.findIndex(([name]) => name === "content")];
  const slice = (from: number, to: number) => ({
    ...record,
    ...Object.fromEntries(divided.map(([name], at) => [name, parts[at]?.slice(from, to)])),
    ...(content &&
      isPassage(record) &&
      partOf(record, `${content.slice(0, from)}`.length, `${content.slice(0, to)}`.length)),
  });
  return { length, slice, endFor, names: divided.map(([name]) => name), parts };
}

/** Short lists are divided too, so that no item is on two pages. */
const replyRow = (reply: Record<string, unknown>) =>
  recordRow(reply, (value) => Array.isArray(value) || isLong(value));

/** The most of a reply, from its piece `from` on, that fits `room` characters of JSON. */
export function pageOf(reply: Record<string, unknown>, from: number, room: number) {
  if (from === 0 && sizeOf(reply) <= room) return { page: reply };
  const { length, slice, endFor, names, parts } = replyRow(reply);
  // No piece is shorter than one character.
  const ends = Array.from({ length: Math.min(room, length - from) }, (_, at) => from + at + 1);
  const fitting = partitionPoint(ends, (end) => sizeOf(slice(from, end)) <= room);
  const to = endFor(from, from + Math.max(1, fitting));
  if (to >= length) return { page: slice(from, length) };
  const left = names.flatMap((name, at) => {
    const rest = parts[at]?.count(to, length) ? parts[at].slice(to, length) : [];
    // Of a list its items, and of anything else its characters.
    const amount = Array.isArray(rest) ? rest.length : sizeOf(rest);
    return amount > 0 ? [[name, amount] as const] : [];
  });
  return { page: slice(from, to), next: { from: to, left: Object.fromEntries(left) } };
}

/** Changes when the pieces do, and not with a time or a state that every page repeats. */
export function fingerprintOf(reply: Record<string, unknown>): string {
  const { length, names } = replyRow(reply);
  const lists = names.map((name) => reply[name]).filter((value) => !isRecord(value));
  return hash("sha1", JSON.stringify([length, lists])).slice(0, 6);
}
