import { isSourceCode, isTest } from "@codelens/git/paths";
import type { Corpus } from "./corpus.js";
import type { Run } from "./options.js";
import { shuffled } from "../statistics/shuffle.js";

export interface Definition {
  path: string;
  name: string;
  kind: string;
}

const MIN_FILES_SAMPLED = 100;

/** Exported names from a seeded sample of the source files that are not tests. */
export async function sampleDefinitions(
  { options: { seed }, signal }: Run,
  { index, files }: Corpus,
  wanted: number,
): Promise<Definition[]> {
  const sources = files.filter((path) => isSourceCode(path) && !isTest(path));
  const found: (Definition & { turn: number })[] = [];
  for (const path of shuffled(sources, seed, String).slice(
    0,
    Math.max(MIN_FILES_SAMPLED, wanted),
  )) {
    const symbols = (await index.map({ path }, { signal })).files.flatMap((file) => file.symbols);
    const named = symbols.filter(({ name }) => /^[a-z]\w{3,99}$/i.test(name));
    for (const [turn, { name, kind }] of shuffled(named, seed, (each) => each.name).entries())
      found.push({ path, name, kind, turn });
  }
  // The files take turns, so that a long one does not supply most of the tasks.
  return found.sort((a, b) => a.turn - b.turn);
}

/** A name that two files define has no one right answer. */
export async function isDefinedOnce(
  { signal }: Run,
  { index }: Corpus,
  { name, path }: Definition,
): Promise<boolean> {
  const { target } = await index.impact({ symbol: name, depth: 1, limit: 1 }, { signal });
  return target?.path === path;
}

/** `parseHTTPHeader` gives "parse http header". */
export const nameAsWords = (name: string) =>
  name
    .split(/_+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/)
    .join(" ")
    .trim()
    .toLowerCase();
