import CONTEXT_INSTRUCTIONS from "../../../../prompts/context.md";
import { BYTES_PER_TOKEN, estimateTokens } from "../../../model/tokens.js";
import { MAX_LOOK_UP_BYTES } from "../context/look-ups.js";
import { type Bundle, baseBytes, baseTokens, FIXED_BYTES, guidanceOf } from "./bundles.js";
import type { DepthProfile, SizeLimits } from "./limits.js";
import { renderChunks } from "./render-chunks.js";

const LOOK_UP_SCHEMA_BYTES = 400;
export const CONTEXT_FIXED_BYTES = Buffer.byteLength(CONTEXT_INSTRUCTIONS) + LOOK_UP_SCHEMA_BYTES;

export interface Request {
  id: string;
  bundle: Bundle;
  prompt: string;
  /** Estimated, the instructions included. */
  tokens: number;
  /** The files that it shows as context. */
  shown: string[];
  /** How often the model may ask for look-ups, and how many, in how many bytes, each time. */
  lookUps: { rounds: number; most: number; bytes: number };
  /** The tokens kept back for those rounds. */
  reserved: number;
  /** Set where the token cap cut its context or look-ups short. */
  cappedAt?: number;
}

export interface RequestPolicy {
  profile: DepthProfile;
  limits: SizeLimits;
  /** The share of the bundles' own size that context may take, at most. 0 for none. */
  contextRatio: number;
  /** Whether there is a repository to look at. The instructions then say how. */
  canLookUp: boolean;
  /** Whether only the token cap keeps it from looking. */
  isCapped: boolean;
}

export function toRequest(
  id: string,
  bundle: Bundle,
  policy: RequestPolicy,
  contextBytes = 0,
): Request {
  const { texts, snippets } = renderChunks(bundle, contextBytes);
  // Guidance comes first, where a model can reuse it from one request to the next.
  const prompt = [...guidanceOf(bundle), ...texts].join("\n");
  const fixed = FIXED_BYTES + (policy.canLookUp ? CONTEXT_FIXED_BYTES : 0);
  return {
    id,
    bundle,
    prompt,
    tokens: estimateTokens(fixed + Buffer.byteLength(prompt)),
    shown: snippets.map(({ file }) => file),
    lookUps: { rounds: 0, most: 0, bytes: 0 },
    reserved: 0,
  };
}

/**
 * Adds context and look-ups to the bundles, out of what they leave of the cap. Each takes at most
 * half of what is left, so that something remains for verifying.
 */
export function toRequests(bundles: Bundle[], policy: RequestPolicy, maxTokens: number): Request[] {
  const { profile, limits, contextRatio, canLookUp, isCapped } = policy;
  const base = baseTokens(bundles);
  const share = Math.min(profile.contextShare, (maxTokens - base) / 2 / base);
  const requests = bundles.map((bundle, index) => {
    const own = baseBytes(bundle);
    const instructions = canLookUp ? CONTEXT_FIXED_BYTES : 0;
    const withShare = (ratio: number) => {
      const most = Math.min(ratio * own, limits.request - own) - instructions;
      const contextBytes = Math.min(most, contextRatio * (own - FIXED_BYTES));
      return toRequest(`${index + 1}`, bundle, policy, contextBytes);
    };
    const request = withShare(share);
    const { contextShare } = profile;
    if (isCapped || (share < contextShare && withShare(contextShare).prompt !== request.prompt))
      request.cappedAt = maxTokens;
    return request;
  });

  let spare = (maxTokens - totalTokens(requests)) / 2;
  const { lookUpRounds: rounds, lookUpsInRound } = profile;
  for (const request of canLookUp && rounds > 0 ? requests : []) {
    const free = (limits.request - request.tokens * BYTES_PER_TOKEN) / rounds;
    const bytes = Math.floor(Math.min(free, lookUpsInRound * MAX_LOOK_UP_BYTES));
    const reserved = rounds * (request.tokens + estimateTokens(rounds * bytes));
    if (bytes < MAX_LOOK_UP_BYTES) continue;
    if (reserved > spare) {
      request.cappedAt = maxTokens;
      continue;
    }
    spare -= reserved;
    Object.assign(request, { lookUps: { rounds, most: lookUpsInRound, bytes }, reserved });
  }
  return requests;
}

export const totalTokens = (requests: readonly Request[]) =>
  requests.reduce((sum, { tokens }) => sum + tokens, 0);

/** A request that is too long is sent again as two. Their ids add `.1` and `.2` to its own. */
export function halves(bundle: Bundle): Bundle[] {
  const middle = Math.ceil(bundle.length / 2);
  return [bundle.slice(0, middle), bundle.slice(middle)];
}
