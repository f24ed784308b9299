import type { Finding, GraphEvidence } from "@codelens/findings";
import type { ReplyCache } from "../cache/disk-cache.js";
import type { Baseline } from "../findings/suppress/baseline.js";
import type { AnalyzerReport } from "../input/analyzer-report.js";
import type { Shard } from "../input/shard.js";
import type { Model } from "../model/model.js";
import type { Draft } from "../overview/overview.js";
import type { RuleFile } from "../settings/rule-files/rule-file.js";
import type { Settings } from "../settings/settings.js";

export interface ReviewOptions {
  /** Without one, only the built-in checks run. */
  model?: Model;
  settings?: Settings;
  ruleFiles?: readonly RuleFile[];
  /** What the model should know of the change, such as its purpose. It is treated as untrusted. */
  background?: string;
  /** The issues that the change says it closes. They are untrusted background too. */
  issues?: readonly LinkedIssue[];
  /** A model's finding that repeats one of these in other words is suppressed. The oldest first. */
  dismissals?: readonly Dismissal[];
  /** Adds `overview` to the report. With a model, that is one more small request. */
  overview?: boolean;
  /** Without it, the review finds nothing outside the diff. */
  graph?: GraphEvidence;
  /** Their results in the change become findings. One that is not valid rejects with an `InputError`. */
  analyzerReports?: readonly AnalyzerReport[];
  baseline?: Baseline;
  /** For a change by someone else: the ignore comments that it adds have no effect. */
  untrusted?: boolean;
  /** Reviews only this shard's files. `mergeReports` joins the results. */
  shard?: Shard;
  /** Puts the changed lines and the code of evidence in the report, without their secrets, for the HTML format. */
  includeDiff?: boolean;
  /** With `false` the verifying pass is left out, whatever the depth. */
  verify?: boolean;
  /** With `false` the model gets no look-ups, whatever the depth. */
  lookUps?: boolean;
  cache?: ReplyCache;
  /** Aborting while the model works gives an incomplete report with what was found so far. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface LinkedIssue {
  /** Such as `#12`. */
  name: string;
  title: string;
  body: string;
}

/** An earlier finding on this change that a person turned down, and why. */
export interface Dismissal extends Pick<Finding, "fingerprint" | "severity" | "file" | "title"> {
  reason: string;
}

/** The graph may still be parsing on its threads, while the review runs its other checks. */
export type PendingOptions = Omit<ReviewOptions, "graph"> & {
  graph?: GraphEvidence | Promise<GraphEvidence>;
};

/** What the model's reviewer takes besides. These are not public. */
export interface ModelReviewOptions extends ReviewOptions {
  /** What analyzers found, the most severe first. */
  reported?: readonly Finding[];
  /** Set where the model should write an overview. */
  draft?: Draft;
  /** Whether the brief is for a coding agent, which has its own tools. */
  isForAgent?: boolean;
  /** An agent's answers, which take the place of a model's. */
  submission?: Submission;
  /** Added to the instructions. */
  addendum?: string;
  /** Lets the model ask for more, in place of reviewing. */
  onQuestion?(question: { question: string; files_needed: string[] }): void;
}

/** A coding agent's answers to a brief. */
export interface Submission {
  /** The brief's id. */
  brief: string;
  /** Who reviewed, such as the model's name. The report gives it as `usage.model`. */
  reviewer?: string;
  /** Each fits the brief's `schema`, and has the id of its part. */
  parts: readonly { id: string; findings: readonly unknown[]; changes?: readonly unknown[] }[];
  /** Of the form of an `Overview`. It counts only under the option `overview`. */
  overview?: object;
}

export type Progress =
  | { stage: "capture" | "check" | "verify" }
  /** An analyzer's report was read. `kept` counts those of its results that concern the change. */
  | { stage: "analyzer"; name: string; results: number; kept: number }
  /** Counts requests. `retry` is set when one of them starts to wait. */
  | { stage: "ask"; done: number; total: number; retry?: { delayMs: number; reason: string } };
