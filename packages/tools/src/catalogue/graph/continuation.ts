import type { Call } from "../../calls/tool.js";
import { ToolError } from "../../calls/tool-error.js";
import { fingerprintOf, pageOf, sizeOf } from "./pages.js";

/** Arguments are repeated up to this size, or half a page. */
const SHORT_ARGUMENTS = 1000;
/** For the counts and the cursor of `more`. */
const ROOM_FOR_MORE = 600;

type Json = Record<string, unknown>;

/** The characters of a page. Only the server has a limit, since hosts cut long replies. */
export const roomOf = ({ session }: Call) => session.runtime.maxReplyChars || Infinity;

/** One call of a tool, as the pages of its reply need it. */
export interface Question {
  tool: string;
  /** Those that differ from their defaults. */
  args: Json;
  /** Characters. */
  room: number;
  /** The reply, and how many items the tool's limits keep out of each list. */
  reply: Json;
  omitted: Record<string, number>;
  /** A reply of those items alone. */
  rest(): Promise<Json>;
  /** The arguments that go on where the tool itself has stopped, such as at a page of a search. */
  next?: Json;
}

/** The tool's own cursor, whether the limits are lifted, the first piece, and the fingerprint. */
const CURSOR = /^(.*)p([01])\.(\d{1,9})\.(\w{6})$/s;

/** What a cursor holds for the tool itself. */
export const ownCursorOf = (cursor?: string) =>
  (CURSOR.exec(cursor?.trim() ?? "")?.[1] ?? cursor) || undefined;

/**
 * The page that a cursor asks for, with `more` if anything is left. Following `more` leads through the
 * reply, then through what its limits kept out, and then to the tool's own next step. Nothing is stored.
 */
export async function continued(question: Question, cursor = ""): Promise<Json> {
  const { tool, args, reply, omitted, next } = question;
  const [, , lifted, offset = "0", given] = CURSOR.exec(cursor.trim()) ?? [];
  const [isLifted, from] = [lifted === "1", Number(offset)];
  const whole = isLifted ? await question.rest() : reply;
  if (given && given !== fingerprintOf(from === 0 ? reply : whole)) {
    throw new ToolError(
      "validation",
      "The cursor is from another call, or the files have changed since. Call again with no cursor.",
    );
  }
  const longest = Math.max(sizeOf(args), sizeOf({ ...args, ...next }));
  const maxArguments = Math.max(SHORT_ARGUMENTS, question.room / 2);
  const room = question.room - ROOM_FOR_MORE - Math.min(longest, maxArguments);
  const cut = pageOf(whole, from, room);
  const left = { ...cut.next?.left };
  for (const [name, count] of Object.entries(isLifted ? {} : omitted))
    if (count > 0) left[name] = (left[name] ?? 0) + count;
  const at = (lifts: boolean, piece: number, of: Json) => ({
    cursor: `${ownCursorOf(cursor) ?? ""}p${Number(lifts)}.${piece}.${fingerprintOf(of)}`,
  });
  const isCut = Object.keys(left).length > 0;
  const step = cut.next ? at(isLifted, cut.next.from, whole) : isCut ? at(true, 0, reply) : next;
  if (!step) return cut.page;
  // A step of the tool's own starts at its first page.
  const all = { ...args, cursor: undefined, ...step };
  const call = [{ arguments: all }, { sameArgumentsWith: { cursor: null, ...step } }].find(
    (each) => sizeOf(each) <= maxArguments,
  );
  // Only a batch of very long paths gets here, and each of its results says what is left.
  if (!call) return cut.page;
  const truncated = isCut && { truncated: cut.page.truncated || true };
  return { ...cut.page, ...truncated, more: { ...(isCut && { left }), tool, ...call } };
}
