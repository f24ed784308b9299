import { ALSO_HERE, count, type GraphFinding } from "@codelens/findings";
import { compareText, groupBy, uniqueBy } from "@codelens/findings/lists";
import { isSourceCode, isTest } from "@codelens/git/paths";
import { hasWord } from "../../resolve/word-pattern.js";
import { LEFTOVER_NAME } from "../references/break.js";
import { RENAMED_USE } from "./describe.js";

const MAX_PLACES = 100;

const placeOf = ({ file, line }: { file: string; line: number }) => `${file}:${line}`;
/** One check may say `Order.total` where another says `total`. */
const nameOf = ({ subject = "" }: GraphFinding) => subject.replace(/^[A-Z]\w*\./, "");

/**
 * Checks give a `leftover-name` for each place. This leaves one for each name, with its other places
 * as evidence, and none on a line that has a surer finding. A renamed name keeps one for each
 * template or data file, which carries that file's fix. In code it may be a namesake's, so its edits stay few.
 */
export function groupLeftovers(
  all: GraphFinding[],
  isIgnored?: (path: string) => boolean,
): GraphFinding[] {
  const others = all.filter(({ rule }) => rule !== LEFTOVER_NAME);
  const broken = others.filter(({ severity }) => severity === "high");
  const taken = new Set(broken.map(placeOf));
  const titles = groupBy(broken, ({ file }) => file);
  const isReported = (each: GraphFinding) =>
    taken.has(placeOf(each)) ||
    // Other evidence has a line of the old version.
    each.evidence.some((place) => place.note === RENAMED_USE && taken.has(placeOf(place))) ||
    // A broken import stands for the uses below it.
    titles
      .get(each.file)
      ?.some(({ title }) => title.includes(`${nameOf(each)}\``) && hasWord(title, nameOf(each)));
  const places = uniqueBy(
    all.filter(
      (each) => each.rule === LEFTOVER_NAME && !isIgnored?.(each.file) && !isReported(each),
    ),
    (each) => `${placeOf(each)} ${nameOf(each)}`,
  ).sort(
    (a, b) =>
      Number(isTest(a.file)) - Number(isTest(b.file)) ||
      compareText(a.file, b.file) ||
      a.line - b.line,
  );
  const fixable = new Set(places.filter(({ fix, edit }) => fix && edit).map(nameOf));
  const standsAlone = (each: GraphFinding) => fixable.has(nameOf(each)) && !isSourceCode(each.file);
  const keyOf = (each: GraphFinding) => `${nameOf(each)} ${standsAlone(each) && each.file}`;
  const grouped = [...groupBy(places, keyOf).values()].flatMap(([first, ...rest]) => {
    if (!first || rest.length === 0) return first ?? [];
    const files = new Set([first, ...rest].map(({ file }) => file));
    const extent = `It stands on ${count(rest.length + 1, "line")} in ${count(files.size, "file")}.`;
    const more = rest
      .slice(0, MAX_PLACES)
      .map(({ file, line }) => ({ file, line, note: ALSO_HERE }));
    return {
      ...first,
      explanation: standsAlone(first) ? first.explanation : `${first.explanation} ${extent}`,
      evidence: [...first.evidence, ...more],
    };
  });
  return [...others, ...grouped];
}
