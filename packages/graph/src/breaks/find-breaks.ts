import type { Change, ChangedFile } from "@codelens/git";
import { vendoredIn } from "@codelens/git/files";
import { isBuildOutput, isFixture, isSourceCode } from "@codelens/git/paths";
import type { Coverage } from "../change/coverage.js";
import { screen } from "../change/screen.js";
import { differingIn, pathsOfSides } from "../change/side-paths.js";
import type { Sides } from "../change/sides.js";
import { extensionsSharingNames, languageOf } from "../languages/languages.js";
import type { Judging } from "./break.js";
import { type ChangedName, changedNames } from "./changed-names.js";
import { type BrokenReference, describeBreak } from "./describe.js";
import { atSpecifier, withoutEchoes } from "./echoes.js";
import { isExcused } from "./excuses.js";
import { fixesFor } from "./fixes/fixes.js";
import { breaksIn } from "./judge.js";
import { passStarter } from "./judging.js";
import { chooseSuspects } from "./suspects.js";
import { filesWithUnresolvedCalls } from "./unresolved-calls.js";

const MAX_WORDS = 20_000;
/** Less than a review parses of changed files, which leaves room for those that use these. */
const MAX_COMPARED_CHARS = 48_000_000;
const MAX_FINDINGS = 2000;
/** No more are looked at one by one, however many a name has. */
const MAX_WEIGHED = 5 * MAX_FINDINGS;

/** The inputs and outputs of a tool's tests, which may be broken on purpose. */
const SAMPLE = /(^|\/)tests?\/(.*\/)?(samples|_*expected_*)\//;

const FEWER_FILES = "Review fewer files at a time.";

const isOwnCode = (path: string) =>
  isSourceCode(path) && !isBuildOutput(path) && !SAMPLE.test(path) && !isFixture(path);
const hasRules = (path: string) => languageOf(path)?.language.doubts !== undefined;
const oldPathOf = ({ path, oldPath = path }: ChangedFile) => oldPath;
const pathsOf = (files: readonly ChangedFile[]) => files.map(({ path }) => path);

/** The uses that a change breaks, anywhere in its repository. It parses only files that hold a changed name. */
export async function findBreaks(
  change: Change,
  sides: Sides,
  coverage: Coverage,
  signal?: AbortSignal,
): Promise<BrokenReference[]> {
  const { tree } = change;
  const altered = await comparableFiles(change, coverage);
  if (altered.length === 0 || !tree) return [];
  const screened = await screen(altered, sides, losesAnything);
  const losing = await sides.settle(() => asManyAsFit(screened, sides));
  const compared = new Set(losing);
  coverage.stops(
    pathsOf(screened.filter((file) => !compared.has(file))),
    `the changed files hold more code than a review compares. ${FEWER_FILES}`,
  );
  const names = await sides.settle(() => namesChangedIn(losing, sides));
  const words = new Set(names.map(({ word }) => word));
  if (words.size > MAX_WORDS) {
    coverage.stops(
      pathsOf(losing),
      `${words.size} names changed, and it follows ${MAX_WORDS}. ${FEWER_FILES}`,
    );
    return [];
  }

  let references: BrokenReference[] = [];
  let suspects: string[] = [];
  if (words.size > 0) {
    const search = async (some: string[]) => {
      const hits = await tree.search(some, extensionsSharingNames(altered.map(oldPathOf)), signal);
      const isVendored = await vendoredIn(change, hits);
      return hits.filter((path) => isOwnCode(path) && !isVendored(path));
    };
    const [listed, hits] = await Promise.all([tree.list(signal), search([...words])]);
    coverage.skips(
      hits.filter((path) => !hasRules(path)),
      "A name that changed stands there, and CodeLens has no rules for this kind of file.",
    );
    const chosen = await chooseSuspects(sides, hits.filter(hasRules), search, names, altered);
    suspects = chosen.suspects;
    coverage.stops(
      chosen.unchecked,
      `a name that changed stands in more code than a review parses.`,
    );
    const start = passStarter(sides, pathsOfSides(change, listed), {
      files: differingIn(change),
      suspects,
      words,
    });
    const methods = new Set(names.flatMap(({ word, isMethod }) => (isMethod ? word : [])));
    const outcome = await sides.settle(() => judgeAll(start(), methods));
    references = outcome.references;
    coverage
      .stops(outcome.unlisted, `it lists ${MAX_FINDINGS} of them, and there are more.`)
      .skips(outcome.circular, "A name leads into a cycle of imports or bases.")
      .skips(
        outcome.unresolved,
        "A call there may be of a method that changed, and its receiver's type is not evident.",
      );
  }
  coverage.needed(sides, [
    ...losing.map((file) =>
      file.status === "deleted"
        ? (["old", oldPathOf(file)] as const)
        : (["new", file.path] as const),
    ),
    ...losing
      .map((file) => ["old", oldPathOf(file)] as const)
      .filter((each) => sides.faultOf(...each)),
    ...suspects.map((path) => ["new", path] as const),
    ...sides.faultyElsewhere(),
  ]);
  // What went unread may hold the name that seems to be missing.
  if (!sides.isCut) return references;
  coverage.stops(
    pathsOf(losing),
    `the change reaches more code than a review parses. ${FEWER_FILES}`,
  );
  return [];
}

/** The changed files that others may have used, as far as there are rules and a tree to tell. */
async function comparableFiles(change: Change, coverage: Coverage): Promise<ChangedFile[]> {
  const isVendored = await vendoredIn(change, pathsOf(change.files));
  const code = change.files.filter(
    (file) =>
      file.status !== "added" &&
      file.kind === "text" &&
      (file.hunks.length > 0 || file.oldPath !== undefined || file.status === "deleted") &&
      isOwnCode(oldPathOf(file)) &&
      !isVendored(file.path),
  );
  const altered = code.filter((file) => hasRules(oldPathOf(file)));
  coverage
    .skips(
      pathsOf(code.filter((file) => !hasRules(oldPathOf(file)))),
      "CodeLens has no rules for this language.",
    )
    .skips(
      change.tree ? [] : pathsOf(altered),
      "Only the diff was at hand. To find what it breaks elsewhere, review the change in its repository, with git installed.",
    );
  return altered;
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

function judgeAll(judging: Judging, methods: ReadonlySet<string>) {
  const oldPaths = new Map(
    judging.files.map(({ path, oldPath, status }) => [path, status === "renamed" ? oldPath : path]),
  );
  const found = judging.suspects.flatMap((path) =>
    breaksIn(judging, path, oldPaths.get(path) ?? path).sort((a, b) => a.line - b.line),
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
  const unlisted = [...breaks.slice(MAX_FINDINGS), ...distinct.slice(MAX_WEIGHED)];
  return {
    references,
    unlisted: unlisted.map(({ path }) => path),
    circular: [...judging.circular],
    unresolved: filesWithUnresolvedCalls(judging, methods, found),
  };
}
