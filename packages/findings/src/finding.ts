export interface Finding {
  /** Stays the same when the model's wording changes or the code moves within its file. */
  fingerprint: string;
  rule: string;
  source: "static" | "graph" | "model" | "analyzer";
  severity: Severity;
  file: string;
  /** Counts in the new version of the file. */
  line: number;
  endLine?: number;
  /** Whether the change touched these lines. */
  inDiff: boolean;
  title: string;
  explanation: string;
  recommendation: string;
  evidence: Evidence[];
  /** The lines around the finding, with secrets removed. */
  excerpt?: { startLine: number; lines: string[] };
  /** The lines that it is about, where the change removes them. `line` is then where they stood. */
  removed?: string[];
  fix?: Fix;
  /** Why the fix that the model proposed was left out. */
  fixRejected?: string;
  /** What the verifying pass made of a model's finding. Absent where it did not run. */
  verdict?: "confirmed" | "uncertain";
  /** The edit that it follows from, where that stands elsewhere. */
  cause?: Cause;
}

/** One edit, shared by all that it breaks, such as the callers of a changed function. */
export interface Cause {
  /** Sixteen hex digits. It stays the same when the code moves, and when some of the breaks are fixed. */
  id: string;
  /** What the edit does, in one line. */
  title: string;
  /** A changed file, by its `path` in the report. */
  file: string;
  /** A line that the change adds, or on the old side one that it removes. */
  line: number;
  side: "old" | "new";
}

export interface Evidence {
  file: string;
  line: number;
  /** Set where `line` counts in the old version. `file` may then be a renamed file's old path. */
  side?: "old";
  note: string;
  /** The lines around it, on its side and with secrets removed. Set only under `includeDiff`. */
  excerpt?: Finding["excerpt"];
  /** Identifies that file's text in the review. Set where a fix may rest on it. */
  contentHash?: string;
}

/** The note of evidence that is one more place with the finding's fault. */
export const ALSO_HERE = "It stands here too";

/** Whole lines, joined by `\n` with none at the end. An empty replacement deletes them. */
export interface Fix {
  line: number;
  endLine: number;
  original: string;
  replacement: string;
}

/** Most severe first. */
export const SEVERITIES = ["critical", "high", "medium", "low"] as const;

export type Severity = (typeof SEVERITIES)[number];

export function isAtLeast(severity: Severity, threshold: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold);
}

export function bySeverity(a: { severity: Severity }, b: { severity: Severity }): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}
