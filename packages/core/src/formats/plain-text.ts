import type { Finding, Gap } from "../report/report.js";
import { listSome } from "../report/wording.js";

/** A finding as one message, for formats that have a single field for it. */
export function findingMessage({
  title,
  explanation,
  recommendation,
  evidence,
}: Finding): string[] {
  const cited = evidence.map(({ file, line, note }) => `${file}:${line}: ${note}`);
  return [title, explanation, recommendation, ...cited].filter(Boolean);
}

export function gapMessage({ reason, files }: Gap): string {
  return `Incomplete review. ${reason} Not reviewed: ${listSome(files, 20)}.`;
}
