import type { RelatedCode } from "@codelens/findings";
import { groupBy, takeInTurn, uniqueBy } from "@codelens/findings/lists";
import { isTest } from "@codelens/git/paths";
import type { Comparison } from "../../compare/comparison.js";
import { oldPathOf } from "../../compare/file-changes.js";
import { usesLeftBehind } from "./left-behind.js";
import { isLive } from "./text/files.js";
import { isCompound } from "./text/name.js";
import { type Mention, openSource } from "./text/source.js";
import { letters } from "./text/spellings.js";

const MAX_OF_NAME = 3;
const MAX_OF_FILE = 8;
const MAX_COMMON_NAMES = 20;
const MAX_FILES_OF_NAME = 30;

/** Where the names that a change takes away still stand, sure or not, for a model to judge. */
export function leftoversAsContext(comparison: Comparison): RelatedCode[] {
  if (!comparison.change.tree) return [];
  const paths = new Map(comparison.ownFiles.map((file) => [oldPathOf(file), file.path]));
  const lists = [
    ...usesLeftBehind(comparison).map(({ name, users, isSure }) =>
      toRelated(paths.get(name.path) ?? name.path, name.text, users, !isSure),
    ),
    ...commonNames(comparison),
  ];
  const byFile = groupBy(takeInTurn(lists), ({ of }) => of);
  return [...byFile.values()].flatMap((own) => own.slice(0, MAX_OF_FILE));
}

/** A removed `total` is too common to be reported, but not where it stands in a file that names its class or module. */
function commonNames(comparison: Comparison): RelatedCode[][] {
  const gone = comparison.files
    .filter(({ path }) => !isTest(path))
    .flatMap(({ definitions }) => definitions)
    .filter(
      ({ aspects, definition }) =>
        aspects.has("gone") && /^\w{3,}$/.test(definition.name) && !isCompound(definition.name),
    )
    .slice(0, MAX_COMMON_NAMES);
  const holders = comparison.filesWith(new Set(gone.map(({ definition }) => definition.name)));
  return gone.map(({ path, definition: { name, qualified }, owner }) => {
    const home = letters(owner?.name ?? /([^/.]+)[^/]*$/.exec(path)?.[1] ?? "");
    const mentions = (holders.get(name) ?? [])
      .filter(isLive)
      .slice(0, MAX_FILES_OF_NAME)
      .map((each) => openSource(comparison, "new", each))
      .filter((source) => source.path === path || letters(source.text).includes(home))
      .flatMap((source) => source.mentionsOf([name]))
      .filter(
        ({ zone, before, after }) =>
          zone !== "string" && (/(\.|->|::)$/.test(before) || (!owner && after.startsWith("("))),
      );
    return toRelated(path, qualified, mentions, true);
  });
}

function toRelated(of: string, name: string, mentions: Mention[], isGuess: boolean): RelatedCode[] {
  return uniqueBy(mentions, ({ source }) => source.path)
    .sort((a, b) => Number(isTest(a.source.path)) - Number(isTest(b.source.path)))
    .slice(0, MAX_OF_NAME)
    .map(({ source, line }) => ({
      of,
      relation: "leftover",
      name,
      ...(isGuess && { isGuess }),
      file: source.path,
      line,
      ranges: [[Math.max(1, line - 3), line + 3]],
    }));
}
