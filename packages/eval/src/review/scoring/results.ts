import type { Interval } from "../../statistics/sampling.js";
import type { Identity } from "../run/lock-folder.js";
import type { ReviewArm } from "../run/options.js";
import type { Cost, Outcome } from "../run/review-case.js";
import type { Pinned } from "../run/sources.js";

export interface Counts {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
}

export interface CaseResult extends Outcome {
  id: string;
  /** Absent unless the review is complete and every defect has a place. */
  score?: Counts & { matches: { defect: number; finding: number }[] };
}

/** `null` where there is nothing to divide by. */
export type Estimate = (Interval & { value: number }) | null;

export interface ArmResult extends Counts {
  arm: ReviewArm;
  complete: number;
  scored: number;
  /** The model's findings, in complete reviews, on which no verdict was given. */
  unverified: number;
  precision: Estimate;
  recall: Estimate;
  f1: Estimate;
  /** Recall if every defect of the unfinished cases were missed. */
  recallFloor: number | null;
  /** This arm's F1 less that of `full`, on the cases that both have scored. */
  f1VersusFull: Estimate;
  /** Over the complete reviews. */
  perCase: (Cost & { medianElapsedMs: number }) | null;
  cases: CaseResult[];
}

export interface ReviewResults {
  version: 1;
  /** Every arm has a complete review of every chosen case. */
  complete: boolean;
  /** Why the run ended early. */
  stopped?: string;
  source?: string;
  identity: Identity;
  tolerance: number;
  seed: number;
  /** What this process sent. Replies that arms share, or that an earlier run got, are not in it. */
  paid: Cost;
  pullRequests: Record<string, Pinned>;
  arms: ArmResult[];
  folder: string;
  /** The folder to run the benchmark's judge in, and the fewest complete reviews that an arm has there. */
  judge?: { folder: string; pullRequests: number; fewestReviews: number };
}
