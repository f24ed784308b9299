import { InputError } from "@codelens/git";
import compatibility from "../../../../prompts/passes/compatibility.md";
import concurrency from "../../../../prompts/passes/concurrency.md";
import security from "../../../../prompts/passes/security.md";
import { BYTES_PER_SMALL_TOKEN } from "../../../model/tokens.js";
import type { Depth } from "../../../settings/settings.js";

/** Far below what Gemini accepts: its reviews get worse long before that. */
const MAX_BUNDLE_BYTES = 80_000;
const MAX_CHUNK_BYTES = 48_000;
const MIN_FREE_BYTES = 1500;

/** How many bytes each piece of a request may take. */
export interface SizeLimits {
  request: number;
  /** Of changed lines, which leaves some for guidance and context. */
  bundle: number;
  chunk: number;
  guidance: number;
}

export const DEFAULT_LIMITS: SizeLimits = {
  request: Infinity,
  bundle: MAX_BUNDLE_BYTES,
  chunk: MAX_CHUNK_BYTES,
  guidance: Infinity,
};

/** `fixedBytes` is what every request holds: the instructions and the form of the reply. */
export function limitsFor(maxInputTokens: number, fixedBytes: number): SizeLimits {
  const request = Math.floor(maxInputTokens * BYTES_PER_SMALL_TOKEN);
  const free = request - fixedBytes;
  if (free < MIN_FREE_BYTES)
    throw InputError.usage(
      `The model takes ${maxInputTokens.toLocaleString("en-US")} tokens of input, which the review's instructions would fill. Give it a context of 8,192 tokens or more.`,
    );
  const bundle = Math.min(MAX_BUNDLE_BYTES, 0.6 * free);
  return { request, bundle, chunk: Math.min(MAX_CHUNK_BYTES, 0.9 * bundle), guidance: 0.3 * free };
}

export interface DepthProfile {
  /** The most that context adds to a request, as a share of the request without it. */
  contextShare: number;
  lookUpRounds: number;
  lookUpsInRound: number;
  verifies: boolean;
  /** Further readings of each file, each with one kind of defect in mind. */
  passes: Record<string, string>;
}

export const DEPTH_PROFILES: Record<Depth, DepthProfile> = {
  quick: { contextShare: 0.25, lookUpRounds: 0, lookUpsInRound: 0, verifies: false, passes: {} },
  standard: { contextShare: 0.48, lookUpRounds: 1, lookUpsInRound: 4, verifies: true, passes: {} },
  deep: {
    contextShare: 1.5,
    lookUpRounds: 2,
    lookUpsInRound: 6,
    verifies: true,
    passes: { security, concurrency, compatibility },
  },
};
