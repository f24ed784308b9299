import { randomBytes } from "node:crypto";
import * as z from "zod";
import type { Call } from "./tool.js";
import { ToolError } from "./tool-error.js";

// A result that is too long for one reply is held, so that its later pages cost nothing.

const MAX_HELD_PAGES = 100;

export const cursorInput = z
  .string()
  .max(100)
  .optional()
  .describe("Only from a reply that was cut: gives its next page.");

export const newCursor = () => randomBytes(6).toString("hex");

/** Keeps the page that `cursor` stands for. Only the tool named `tool` can read it. */
export function holdPage(call: Call, tool: string, cursor: string, page: (call: Call) => unknown) {
  const { pages } = call.session.runtime;
  pages.set(`${tool} ${cursor}`, page);
  for (const oldest of pages.keys()) if (pages.size > MAX_HELD_PAGES) pages.delete(oldest);
}

export function readPage<Page>(call: Call, tool: string, cursor: string): Page {
  const page = call.session.runtime.pages.get(`${tool} ${cursor.trim()}`);
  if (page) return page(call) as Page;
  throw new ToolError(
    "validation",
    "cursor: no reply of this tool gave it, or it has expired. Call again without it.",
  );
}

/** The most of `total` items with which a reply fits. It is at least one, so that paging ends. */
export function mostThatFit(total: number, fits: (amount: number) => boolean): number {
  let [most, tooMany] = [Math.min(1, total), total + 1];
  // Doubling first keeps each trial near the size of one reply, however many items there are.
  while (tooMany - most > 1) {
    const amount = tooMany > total ? Math.min(2 * most, total) : Math.floor((most + tooMany) / 2);
    if (fits(amount)) most = amount;
    else tooMany = amount;
  }
  return most;
}
