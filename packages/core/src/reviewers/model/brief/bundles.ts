import systemPrompt from "../../../../prompts/review.md";
import type { Part } from "./chunks.js";
import { toFamilies } from "./related-files.js";
import { tokensIn } from "./size-limits.js";

export const SYSTEM_PROMPT = systemPrompt;

const MAX_BUNDLE_PARTS = 40;
const SCHEMA_BYTES = 2000;
/** What every request holds. */
export const FIXED_BYTES = Buffer.byteLength(SYSTEM_PROMPT) + SCHEMA_BYTES;

/** The parts that go in one request. */
export type Bundle = Part[];

/** Packs related files together. The bundle with the riskiest file comes first, and focused passes last. */
export function toBundles(parts: readonly Part[], maxBytes: number): Bundle[] {
  const passes = new Set([undefined, ...parts.map(({ pass }) => pass)]);
  return [...passes].flatMap((pass) =>
    pack(
      parts.filter((part) => part.pass === pass),
      maxBytes,
    ),
  );
}

function pack(parts: readonly Part[], maxBytes: number): Bundle[] {
  const bundles: Bundle[] = [];
  let bytes = 0;
  const fitsOne = (family: Part[]) =>
    sizeOf(family) <= maxBytes && family.length <= MAX_BUNDLE_PARTS;
  for (const family of toFamilies(parts, fitsOne)) {
    const familyBytes = sizeOf(family);
    family.forEach((part, position) => {
      const open = bundles.at(-1);
      // A family that fits in one bundle is not split between two.
      const keepWhole = position === 0 && familyBytes <= maxBytes;
      const fits = bytes + (keepWhole ? familyBytes : part.bytes) <= maxBytes;
      const hasRoom = open && open.length + (keepWhole ? family.length : 1) <= MAX_BUNDLE_PARTS;
      if (hasRoom && fits) open.push(part);
      else bundles.push([part]);
      bytes = (hasRoom && fits ? bytes : 0) + part.bytes;
    });
  }
  const riskOf = (bundle: Bundle) => Math.max(...bundle.map((part) => part.risk));
  return bundles.sort((a, b) => riskOf(b) - riskOf(a));
}

export const sizeOf = (parts: readonly Part[]) => parts.reduce((sum, part) => sum + part.bytes, 0);

export const guidanceOf = (bundle: Bundle) => [...new Set(bundle.flatMap((part) => part.guidance))];

/** Of the request with no context. */
export function bareBytes(bundle: Bundle): number {
  return FIXED_BYTES + Buffer.byteLength(guidanceOf(bundle).join("")) + sizeOf(bundle);
}

export const bareTokens = (bundles: readonly Bundle[]) =>
  bundles.reduce((sum, bundle) => sum + tokensIn(bareBytes(bundle)), 0);
