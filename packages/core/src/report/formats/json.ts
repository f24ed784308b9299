import { printable } from "../printable.js";
import type { Report } from "../report.js";

export function toJson(report: Report): string {
  return stringify(report);
}

/** JSON that is safe to print: `JSON.stringify` leaves some terminal controls as they are. */
export function stringify(value: unknown): string {
  return `${printable(JSON.stringify(value, null, 2))}\n`;
}
