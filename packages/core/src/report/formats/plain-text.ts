import { describeUnchecked, type Finding, listSome } from "@codelens/findings";
import type { Report } from "../report.js";
import { describeGap, describeSuppressed } from "../wording.js";

/** A finding as one message, for formats that have a single field for it. */
export function findingMessage(finding: Finding): string[] {
  const { title, explanation, recommendation, evidence } = finding;
  const cited = evidence.map(({ file, line, note }) => `${file}:${line}: ${note}`);
  return [title, explanation, recommendation, ...cited].filter(Boolean);
}

/** Something that a report must say, for formats that list it beside the findings. */
export interface Notice {
  rule: string;
  text: string;
  file?: string;
  line?: number;
  /** What identifies it from run to run. */
  identity: string[];
}

export function noticesOf({ gaps, suppressed, unchecked = [] }: Report) {
  const nameMany = (paths: string[]) => listSome(paths, 20);
  return {
    gaps: gaps.map<Notice>((gap) => ({
      rule: "incomplete-review",
      text: `Incomplete review. ${describeGap(gap, nameMany)}`,
      file: gap.files[0],
      identity: [gap.cause, gap.reason],
    })),
    suppressed: suppressed.map<Notice>((finding) => ({
      rule: "suppressed",
      text: `Suppressed: ${describeSuppressed(finding)}`,
      file: finding.file,
      line: finding.line,
      identity: ["suppressed", finding.fingerprint],
    })),
    unchecked: unchecked.map<Notice>((entry) => ({
      rule: "not-checked",
      text: describeUnchecked(entry, nameMany),
      file: entry.files[0],
      identity: [entry.check, entry.reason],
    })),
  };
}
