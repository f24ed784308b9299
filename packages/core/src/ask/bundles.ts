import { posix } from "node:path";
import systemPrompt from "../../prompts/review.md";
import { isTest } from "../triage/path-kinds.js";
import type { Part } from "./parts.js";

export const SYSTEM_PROMPT = systemPrompt;

/** Far below what the model accepts: its attention thins out long before that. */
const MAX_BUNDLE_BYTES = 80_000;
const MAX_BUNDLE_PARTS = 40;
/** On the cautious side for code, whose line numbers and symbols make short tokens. */
const BYTES_PER_TOKEN = 3.5;
const SCHEMA_BYTES = 2000;

/** The parts that go in one request. */
export type Bundle = Part[];

/** Packs related files together. The bundle with the riskiest file comes first. */
export function toBundles(parts: readonly Part[]): Bundle[] {
  const bundles: Bundle[] = [];
  let bytes = 0;
  for (const family of toFamilies(parts)) {
    const familyBytes = sizeOf(family);
    family.forEach((part, position) => {
      const open = bundles.at(-1);
      // A family that fits in one bundle is not split between two.
      const keepWhole = position === 0 && familyBytes <= MAX_BUNDLE_BYTES;
      const fits = bytes + (keepWhole ? familyBytes : part.bytes) <= MAX_BUNDLE_BYTES;
      const hasRoom = open && open.length + (keepWhole ? family.length : 1) <= MAX_BUNDLE_PARTS;
      if (hasRoom && fits) open.push(part);
      else bundles.push([part]);
      bytes = (hasRoom && fits ? bytes : 0) + part.bytes;
    });
  }
  const riskOf = (bundle: Bundle) => Math.max(...bundle.map((part) => part.risk));
  return bundles.sort((a, b) => riskOf(b) - riskOf(a));
}

/** A file with its tests and its header. Families are in path order, which keeps folders together. */
function toFamilies(parts: readonly Part[]): Part[][] {
  const ordered = parts.toSorted((a, b) => a.path.localeCompare(b.path, "en") || a.index - b.index);
  const families = new Map<string, Part[]>();
  const homeOfStem = new Map<string, string>();
  const join = (home: string, part: Part) =>
    families.get(home)?.push(part) ?? families.set(home, [part]);
  const homeOf = (path: string) => `${posix.dirname(path)}/${stemOf(path)}`;
  for (const part of ordered.filter(({ path }) => !isTest(path))) {
    join(homeOf(part.path), part);
    homeOfStem.set(stemOf(part.path), homeOf(part.path));
  }
  for (const part of ordered.filter(({ path }) => isTest(path))) {
    const beside = homeOf(part.path);
    join(families.has(beside) ? beside : (homeOfStem.get(stemOf(part.path)) ?? beside), part);
  }
  return [...families.values()];
}

function stemOf(path: string): string {
  const name = posix.basename(path).replace(/(?<=.)\..*/s, "");
  return name.replace(/^test_|[_-](test|spec)$|Tests?$/g, "");
}

const sizeOf = (parts: Part[]) => parts.reduce((sum, part) => sum + part.bytes, 0);
const guidanceOf = (bundle: Bundle) => [...new Set(bundle.flatMap((part) => part.guidance))];

/** Guidance comes first, where Gemini can reuse it from one request to the next. */
export function renderPrompt(bundle: Bundle): string {
  return [...guidanceOf(bundle), ...bundle.map((part) => part.text)].join("\n");
}

export function estimateTokens(bundle: Bundle): number {
  const overhead = Buffer.byteLength(SYSTEM_PROMPT + guidanceOf(bundle).join("")) + SCHEMA_BYTES;
  return Math.ceil((sizeOf(bundle) + overhead) / BYTES_PER_TOKEN);
}

export function totalTokens(bundles: readonly Bundle[]): number {
  return bundles.reduce((sum, bundle) => sum + estimateTokens(bundle), 0);
}
