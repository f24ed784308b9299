import type { Finding, Reach, Severity, Unchecked } from "@codelens/findings";
import type { Change, ChangedFile } from "@codelens/git";
import type { SuppressedFinding } from "../findings/suppress/suppress.js";
import type { Shard } from "../input/shard.js";
import type { Overview } from "../overview/overview.js";
import type { DroppedFinding, Gap, Usage } from "../reviewers/result.js";

export interface Report {
  version: 1;
  /** False when a file went unreviewed, or a check could not finish. `gaps` says which and why. */
  complete: boolean;
  summary: string;
  risk: Risk;
  change: Pick<Change, "kind" | "description" | "base" | "head"> & {
    /** `owner/name`, or the folder's name. `reviewRepository` sets it under `includeDiff`. */
    repository?: string;
    /** Set with `repository`, where the reviewed code is a branch's. */
    branch?: string;
  };
  /** Set under the option `overview`. */
  overview?: Overview;
  files: FileReport[];
  /** Most severe first. */
  findings: Finding[];
  /** Model findings that failed the check against the code, or were refuted. */
  dropped: DroppedFinding[];
  /** Findings that an ignore comment, the baseline or a dismissal keeps out of `findings`. */
  suppressed: SuppressedFinding[];
  /** Absent where no code graph was asked, or no code changed. */
  reach?: Reach;
  /** How many findings fell below the minimum severity. */
  belowMinSeverity: number;
  /** Set where any did. */
  minSeverity?: Severity;
  /** The other analyzers that ran, as their findings' rules name them. */
  analyzers?: string[];
  /** The severity at which a finding should fail the run, from the settings. */
  failOn: Severity | "none";
  gaps: Gap[];
  /** What the checks do not cover. It leaves `complete` true. */
  unchecked: Unchecked[];
  warnings: string[];
  usage: Usage;
  /** Set when this is one shard's report. `complete` then speaks of its own files alone. */
  shard?: Shard & {
    /** The same for shards that can be merged. */
    id: string;
    /** The severities of the findings below the minimum. */
    hidden: Severity[];
  };
}

export interface Risk {
  /** 0 to 100. */
  score: number;
  /** `"unknown"` takes the place of `"low"` where the review is incomplete or covers no file. */
  bucket: Severity | "unknown";
  reasons: string[];
}

export interface FileReport
  extends Pick<ChangedFile, "path" | "oldPath" | "status" | "additions" | "deletions"> {
  review: "model" | "static" | "skipped" | "failed";
  reason?: string;
  /** The model's account of what changed. */
  summary?: string;
  /** The test that the model thinks this change most needs. */
  testNeeded?: string;
  /** Identifies the text that was reviewed. Set where the file has a fix and was read whole. */
  contentHash?: string;
  /** In a shard's report, the shard that the file belongs to. */
  shard?: number;
  /** Set under `includeDiff`, for a file that has changed lines and that triage did not skip. */
  diff?: FileDiff;
}

/** A file's changed lines, with secrets removed. */
export interface FileDiff {
  /** Each line starts with ` `, `+`, `-` or `\`, as in a patch. The numbers are the first line's. */
  hunks: { oldLine: number; newLine: number; lines: string[] }[];
  /** How many lines were left off the end. */
  omittedLines?: number;
  /** How many lines were cut short. Each ends with `…`. */
  shortenedLines?: number;
}

export const wasReviewed = ({ review }: FileReport) => review === "model" || review === "static";

/** The changed files that should have been reviewed. One on which only a check fell short is not among them. */
export function missedFiles({ gaps }: Pick<Report, "gaps">): Set<string> {
  return new Set(gaps.flatMap(({ cause, files }) => (cause === "check" ? [] : files)));
}
