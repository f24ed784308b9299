import type { FileReport, Report } from "./report.js";

export const wasReviewed = ({ review }: FileReport) => review === "model" || review === "static";

/** The changed files that should have been reviewed. One on which only a check fell short is not among them. */
export function missedFiles({ gaps }: Pick<Report, "gaps">): Set<string> {
  return new Set(gaps.flatMap(({ cause, files }) => (cause === "check" ? [] : files)));
}
