import { InputError } from "@codelens/git";

/** On the cautious side for code, whose line numbers and symbols make short tokens. */
export const BYTES_PER_TOKEN = 3.5;
/** The tokenizers of small models do worse, and a request that is too long fails. */
const BYTES_PER_SMALL_TOKEN = 3;
/** Far below what Gemini accepts: its attention thins out long before that. */
const MAX_BUNDLE_BYTES = 80_000;
const MAX_PART_BYTES = 48_000;
const MIN_FREE_BYTES = 1500;

export const tokensIn = (bytes: number) => Math.ceil(bytes / BYTES_PER_TOKEN);

/** How many bytes each piece of a request may take. */
export interface Room {
  request: number;
  /** Of changed lines, which leaves some for guidance and context. */
  bundle: number;
  part: number;
  guidance: number;
}

export const AMPLE_ROOM: Room = {
  request: Infinity,
  bundle: MAX_BUNDLE_BYTES,
  part: MAX_PART_BYTES,
  guidance: Infinity,
};

/** `fixedBytes` is what every request holds: the instructions and the form of the reply. */
export function roomFor(maxInputTokens: number, fixedBytes: number): Room {
  const request = Math.floor(maxInputTokens * BYTES_PER_SMALL_TOKEN);
  const free = request - fixedBytes;
  if (free < MIN_FREE_BYTES)
    throw new InputError(
      "usage",
      `The model takes ${maxInputTokens.toLocaleString("en-US")} tokens of input, which the review's instructions would fill. Give it a context of 8,192 tokens or more.`,
    );
  const bundle = Math.min(MAX_BUNDLE_BYTES, 0.6 * free);
  return { request, bundle, part: Math.min(MAX_PART_BYTES, 0.9 * bundle), guidance: 0.3 * free };
}
