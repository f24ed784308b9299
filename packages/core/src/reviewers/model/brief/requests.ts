import contextInstructions from "../../../../prompts/context.md";
import { MAX_LOOK_UP_BYTES } from "../context/look-ups.js";
import { type Bundle, bareBytes, bareTokens, FIXED_BYTES, guidanceOf } from "./bundles.js";
import type { Thoroughness } from "./depth.js";
import { renderParts } from "./render-chunks.js";
import { BYTES_PER_TOKEN, type Room, tokensIn } from "./size-limits.js";

export const CONTEXT_INSTRUCTIONS = contextInstructions;
const LOOK_UP_SCHEMA_BYTES = 400;
export const CONTEXT_FIXED_BYTES = Buffer.byteLength(CONTEXT_INSTRUCTIONS) + LOOK_UP_SCHEMA_BYTES;

export interface Request {
  bundle: Bundle;
  prompt: string;
  /** Estimated, the instructions included. */
  tokens: number;
  /** The files that it shows as context. */
  shown: string[];
  /** How often the model may ask for look-ups, and the bytes that the answers may take each time. */
  lookUps: { rounds: number; bytes: number };
  /** The tokens kept back for those rounds. */
  reserved: number;
  /** Set where the token cap cut its context or look-ups short. */
  cappedAt?: number;
}

export interface Terms {
  thoroughness: Thoroughness;
  room: Room;
  /** The share of the bundles' own size that context may take, at most. 0 for none. */
  contextRatio: number;
  /** Whether there is a repository to look at. The instructions then say how. */
  looksOutside: boolean;
  /** Whether only the token cap keeps it from looking. */
  isPinched: boolean;
}

export function toRequest(bundle: Bundle, terms: Terms, contextBytes = 0): Request {
  const { texts, snippets } = renderParts(bundle, contextBytes);
  // Guidance comes first, where a model can reuse it from one request to the next.
  const prompt = [...guidanceOf(bundle), ...texts].join("\n");
  const fixed = FIXED_BYTES + (terms.looksOutside ? CONTEXT_FIXED_BYTES : 0);
  return {
    bundle,
    prompt,
    tokens: tokensIn(fixed + Buffer.byteLength(prompt)),
    shown: snippets.map(({ file }) => file),
    lookUps: { rounds: 0, bytes: 0 },
    reserved: 0,
  };
}

/**
 * Adds context and look-ups to the bundles, out of what they leave of the cap. Each takes at most
 * half of what is left, so that something remains for verifying.
 */
export function toRequests(bundles: Bundle[], terms: Terms, maxTokens: number): Request[] {
  const { thoroughness, room, contextRatio, looksOutside, isPinched } = terms;
  const bare = bareTokens(bundles);
  const share = Math.min(thoroughness.contextShare, (maxTokens - bare) / 2 / bare);
  const requests = bundles.map((bundle) => {
    const own = bareBytes(bundle);
    const instructions = looksOutside ? CONTEXT_FIXED_BYTES : 0;
    const withShare = (part: number) => {
      const most = Math.min(part * own, room.request - own) - instructions;
      return toRequest(bundle, terms, Math.min(most, contextRatio * (own - FIXED_BYTES)));
    };
    const request = withShare(share);
    const { contextShare } = thoroughness;
    if (isPinched || (share < contextShare && withShare(contextShare).prompt !== request.prompt))
      request.cappedAt = maxTokens;
    return request;
  });

  let spare = (maxTokens - totalTokens(requests)) / 2;
  const { lookUpRounds: rounds, lookUpsInRound } = thoroughness;
  for (const request of looksOutside && rounds > 0 ? requests : []) {
    const free = (room.request - request.tokens * BYTES_PER_TOKEN) / rounds;
    const bytes = Math.floor(Math.min(free, lookUpsInRound * MAX_LOOK_UP_BYTES));
    const reserved = rounds * (request.tokens + tokensIn(rounds * bytes));
    if (bytes < MAX_LOOK_UP_BYTES) continue;
    if (reserved > spare) {
      request.cappedAt = maxTokens;
      continue;
    }
    spare -= reserved;
    Object.assign(request, { lookUps: { rounds, bytes }, reserved });
  }
  return requests;
}

export const totalTokens = (requests: readonly Request[]) =>
  requests.reduce((sum, { tokens }) => sum + tokens, 0);
