import type { Severity } from "@codelens/findings";
import type { ThinkingLevel } from "../model/model.js";

export const DEPTHS = ["quick", "standard", "deep"] as const;

export type Depth = (typeof DEPTHS)[number];

/** What `.codelens.yml` can say. It cannot name a key, an endpoint or a command. */
export interface Settings {
  /** Globs of files that the model does not review. They are still checked for secrets. */
  ignore?: string[];
  /** Globs of files whose secrets are not reported, such as test keys. They are still removed. */
  allowSecrets?: string[];
  /** What the model should look at most closely. */
  focus?: string[];
  /** Findings below this are counted and not shown. Default: `"low"`. */
  minSeverity?: Severity;
  /** Findings at or above this are always shown, and should fail the run. Default: `"none"`. */
  failOn?: Severity | "none";
  instructions?: PathInstructions[];
  /** The cap on estimated input tokens. Default: `DEFAULT_MAX_TOKENS`. */
  maxTokens?: number;
  /** Trades cost for thoroughness. Default: `"standard"`. */
  depth?: Depth;
  /** With `false` the model sees the diff and no other code. Default: `true`. */
  context?: boolean;
  /** For the program that makes the `Model`. */
  model?: string;
  thinking?: ThinkingLevel;
}

export interface PathInstructions {
  /** Globs. */
  paths: string[];
  text: string;
}

export const DEFAULT_MAX_TOKENS = 500_000;
