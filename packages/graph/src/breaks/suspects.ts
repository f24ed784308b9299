import type { ChangedFile } from "@codelens/git";
import type { Sides } from "../change/sides.js";
import { type ChangedName, importWord } from "./changed-names.js";
import { mayUse, WILDCARD } from "./may-use.js";

const MAX_FILES = 10_000;
/** Less than a review parses in all, which leaves room for what these files import. */
const MAX_CHARS = 48_000_000;
const MAX_MODULES = 50;
const RARE = 40;
/** Parsing this many files costs about as much as a second search. */
const FEW = 6;

/** The files that may use a changed name. Beyond the limits, the least likely are left `unchecked`. */
export async function chooseSuspects(
  sides: Sides,
  found: string[],
  search: (words: string[]) => Promise<string[]>,
  names: ChangedName[],
  altered: ChangedFile[],
): Promise<{ suspects: string[]; unchecked: string[] }> {
  const read = (paths: string[]) =>
    sides.settle(() =>
      paths.slice(0, MAX_FILES).map((path) => ({ path, text: sides.text("new", path) ?? "" })),
    );
  const moved = altered.filter(({ status }) => status === "renamed").map(({ path }) => path);
  const paths = [...new Set([...moved, ...found.toSorted()])];
  const all = await read(paths);
  if (paths.length <= FEW) return { suspects: paths.sort(), unchecked: [] };
  const passing = names.some(({ home }) => home) ? await read(await search([WILDCARD])) : [];
  const wordsIn = mayUse(names, [...all, ...passing]);
  const hits = all
    .map((hit) => ({ ...hit, words: wordsIn(hit) }))
    .filter(
      ({ path, words }) => words.length > 0 || sides.isChanged(path) || sides.faultOf("new", path),
    );

  const counts = new Map<string, number>();
  for (const word of hits.flatMap(({ words }) => words))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  const modules = [
    ...new Set(altered.map(({ path, oldPath = path }) => importWord(oldPath))),
  ].slice(0, MAX_MODULES);
  // A common name must not crowd out a rare one. Of its files, those that name a changed module come first.
  const rankOf = ({ path, text, words }: (typeof hits)[number]) => {
    if (sides.isChanged(path) || words.some((word) => (counts.get(word) ?? 0) <= RARE)) return 0;
    return modules.some((word) => text.includes(word)) ? 1 : 2;
  };
  const ranked = hits
    .map((each) => ({ ...each, rank: rankOf(each) }))
    .sort((a, b) => a.rank - b.rank || a.text.length - b.text.length);
  const [suspects, unchecked] = [[] as string[], paths.slice(MAX_FILES)];
  let room = MAX_CHARS;
  for (const { path, text } of ranked) {
    const fits = text.length <= room;
    (fits ? suspects : unchecked).push(path);
    if (fits) room -= text.length;
  }
  return { suspects: suspects.sort(), unchecked };
}
