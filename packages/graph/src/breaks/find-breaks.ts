import type { Change, ChangedFile } from "@codelens/git";
import { isBuildOutput, vendoredIn } from "@codelens/git/internal";
import { screen } from "../change/screen.js";
import { differingIn, pathsOfSides } from "../change/side-paths.js";
import type { Sides } from "../change/sides.js";
import { LANGUAGES, languageOf } from "../languages/languages.js";
import { isFixture } from "../resolve/paths.js";
import type { Judging } from "./break.js";
import { type ChangedName, changedNames } from "./changed-names.js";
import { type BrokenReference, describeBreak } from "./describe.js";
import { atSpecifier, withoutEchoes } from "./echoes.js";
import { isExcused } from "./excuses.js";
import { fixesFor } from "./fixes/fixes.js";
import { breaksIn } from "./judge.js";
import { passStarter } from "./judging.js";
import { chooseSuspects } from "./suspects.js";

const MAX_WORDS = 3000;
/** Less than a review parses of changed files, which leaves room for those that use these. */
const MAX_COMPARED_CHARS = 8_000_000;
const MAX_FINDINGS = 200;
/** No more are looked at one by one, however many a name has. */
const MAX_WEIGHED = 5 * MAX_FINDINGS;

/** The inputs and outputs of a tool's tests, which may be broken on purpose. */
const SAMPLE = /(^|\/)tests?\/(.*\/)?(samples|_*expected_*)\//;

const isChecked = (path: string) =>
  languageOf(path)?.language.doubts !== undefined &&
  !isBuildOutput(path) &&
  !SAMPLE.test(path) &&
  !isFixture(path);

const notInFull = (paths: string[], why: string) =>
  `What the change breaks could not be checked in full for ${paths[0]}${paths.length > 1 ? ` and ${paths.length - 1} more` : ""}, ${why}.`;

/** The uses that a change breaks, anywhere in its repository. It parses only files that hold a changed name. */
export async function findBreaks(
  change: Change,
  sides: Sides,
  signal?: AbortSignal,
): Promise<{ references: BrokenReference[]; warnings: string[] }> {
  const { tree } = change;
  const isVendored = await vendoredIn(
    change,
    change.files.map(({ path }) => path),
  );
  const altered = change.files.filter(
    ({ status, kind, path, oldPath = path }) =>
      status !== "added" && kind === "text" && isChecked(oldPath) && !isVendored(path),
  );
  if (altered.length === 0 || !tree) return { references: [], warnings: [] };
  const warnings: string[] = [];
  const screened = await screen(altered, sides, losesAnything);
  const losing = await sides.settle(() => asManyAsFit(screened, sides));
  if (losing.length < screened.length)
    warnings.push(
      `${screened.length} changed files may break others, and ${losing.length} of them were checked. Review fewer files at a time.`,
    );
  const names = await sides.settle(() => namesChangedIn(losing, sides));
  const all = [...new Set(names.map(({ word }) => word))];
  const words = new Set(all.slice(0, MAX_WORDS));
  if (all.length > words.size)
    warnings.push(
      `${all.length} names changed, and ${MAX_WORDS} of them were checked for broken references.`,
    );

  let references: BrokenReference[] = [];
  let suspects: string[] = [];
  if (words.size > 0) {
    const files = differingIn(change);
    const search = async (some: string[]) => {
      const hits = await tree.search(some, extensionsOf(altered), signal);
      const isCopy = await vendoredIn(change, hits);
      return hits.filter((path) => isChecked(path) && !isCopy(path));
    };
    const sought = names.filter(({ word }) => words.has(word));
    const [listed, chosen] = await Promise.all([
      tree.list(signal),
      chooseSuspects(sides, search, sought, altered),
    ]);
    suspects = chosen.suspects;
    if (chosen.unchecked > 0)
      warnings.push(
        `${suspects.length + chosen.unchecked} files hold a name that changed, and ${suspects.length} of them were checked for broken references.`,
      );
    const start = passStarter(sides, pathsOfSides(change, listed), {
      files,
      suspects,
      words,
    });
    const outcome = await sides.settle(() => judgeAll(start()));
    references = outcome.references;
    warnings.push(...outcome.warnings);
  }
  // What went unread may hold the name that seems to be missing.
  if (sides.isCut) {
    warnings.push(
      "The change reaches too much code to check what it breaks. Review fewer files at a time.",
    );
    return { references: [], warnings };
  }
  const kept = losing.filter(({ status }) => status !== "deleted").map(({ path }) => path);
  const unparsed = await sides.settle(() =>
    [...new Set([...kept, ...suspects])].filter((path) => sides.facts("new", path)?.issue),
  );
  if (unparsed.length > 0)
    warnings.unshift(notInFull(unparsed, "which the parser could not read whole"));
  return { references, warnings };
}

/** The smallest first, so that most are checked. */
function asManyAsFit(files: ChangedFile[], sides: Sides): ChangedFile[] {
  const sizeOf = ({ path, oldPath = path }: ChangedFile) =>
    (sides.text("old", oldPath)?.length ?? 0) + (sides.text("new", path)?.length ?? 0);
  const fitting = new Set<ChangedFile>();
  let room = MAX_COMPARED_CHARS;
  for (const [size, file] of files
    .map((each) => [sizeOf(each), each] as const)
    .sort(([a], [b]) => a - b)) {
    room -= size;
    if (room >= 0) fitting.add(file);
  }
  return files.filter((file) => fitting.has(file));
}

function namesChangedIn(altered: ChangedFile[], sides: Sides): ChangedName[] {
  return altered.flatMap((file) => {
    const before = sides.facts("old", file.oldPath ?? file.path);
    const after = file.status === "deleted" ? undefined : sides.facts("new", file.path);
    return before ? changedNames(file, before, after) : [];
  });
}

/** The use of a lost import may stand outside the excerpt. */
function losesAnything(file: ChangedFile, excerpts: Sides): boolean {
  const [before = [], after = []] = (["old", "new"] as const).map((side) =>
    excerpts
      .facts(side, file.path)
      ?.uses.flatMap(([kind, , chain]) => (kind === "imports" ? String(chain) : [])),
  );
  return (
    before.some((each) => !after.includes(each)) || namesChangedIn([file], excerpts).length > 0
  );
}

function extensionsOf(altered: ChangedFile[]): string[] {
  const families = new Set(
    altered.map(({ path, oldPath = path }) => languageOf(oldPath)?.language.rules),
  );
  return LANGUAGES.filter(({ rules }) => families.has(rules)).flatMap(({ dialects }) =>
    dialects.flatMap((dialect) => dialect.extensions),
  );
}

function judgeAll(judging: Judging): { references: BrokenReference[]; warnings: string[] } {
  const oldPathOf = new Map(
    judging.files.map(({ path, oldPath, status }) => [path, status === "renamed" ? oldPath : path]),
  );
  const found = judging.suspects.flatMap((path) =>
    breaksIn(judging, path, oldPathOf.get(path) ?? path).sort((a, b) => a.line - b.line),
  );
  const distinct = withoutEchoes(found);
  const weighed = distinct.slice(0, MAX_WEIGHED).map((each) => atSpecifier(each, judging));
  const breaks = withoutEchoes(weighed).filter((each) => !isExcused(each, judging));
  const shown = breaks.slice(0, MAX_FINDINGS);
  const fixes = fixesFor(shown, judging);
  const references = shown.map((each) => {
    const fix = fixes.get(each);
    return { ...describeBreak(each, judging), ...(fix && { fix }) };
  });

  const warnings: string[] = [];
  const unweighed = distinct.length - weighed.length;
  if (breaks.length + unweighed > shown.length)
    warnings.push(
      `The change breaks ${unweighed > 0 ? "up to " : ""}${breaks.length + unweighed} references, and the first ${shown.length} are shown.`,
    );
  if (judging.circular.size > 0)
    warnings.push(
      notInFull([...judging.circular], "where a name leads into a cycle of imports or bases"),
    );
  return { references, warnings };
}
