import { uniqueBy } from "@codelens/findings/lists";
import type { ChangedFile } from "@codelens/git";
import type { Comparison } from "../../compare/comparison.js";
import { oldPathOf } from "../../compare/file-changes.js";
import { isNowIgnored } from "../../compare/ignored-files.js";
import { isMinified } from "../../facts/file-kinds.js";
import { KINDS } from "./kinds/index.js";
import { losesWords } from "./text/edits.js";
import { isLive } from "./text/files.js";
import type { Name } from "./text/name.js";
import { openSource, type Source } from "./text/source.js";

const idOf = ({ noun, text }: Name) => `${noun} ${text}`;

export const namesIn = (source: Source, comparison: Comparison): Name[] =>
  isMinified(source.path, source.text)
    ? []
    : KINDS.flatMap((kind) => kind.definedIn?.(source, comparison) ?? []);

const isRead = (file: ChangedFile) =>
  file.kind === "text" && !file.attributes?.generated && isLive(oldPathOf(file));

/** The names that the changed files defined, and that none of them defines now. */
export function lostNames(comparison: Comparison): Name[] {
  const { ownFiles } = comparison;
  const defined = (side: "old" | "new", paths: string[]) =>
    paths.flatMap((path) => namesIn(openSource(comparison, side, path), comparison));
  const missingFrom = (files: ChangedFile[], names: Name[]) => {
    const paths = files.flatMap(({ path, status }) => (status === "deleted" ? [] : path));
    const kept = new Set(names.length > 0 ? defined("new", paths).map(idOf) : []);
    return names.filter((name) => !kept.has(idOf(name)));
  };
  const read = ownFiles.filter(
    (file) => isRead(file) && !(file.status === "deleted" && isNowIgnored(comparison, file.path)),
  );
  const losesCode = ({ path }: ChangedFile) =>
    comparison.changeAt("new", path)?.definitions.some(({ aspects }) => aspects.has("gone"));
  const losing = read.filter((file) => losesCode(file) || losesWords(file));
  const gone = missingFrom(losing, defined("old", losing.map(oldPathOf)));
  const growing = read.filter((file) => file.additions > 0 && !losing.includes(file));
  const taken = KINDS.flatMap((kind) =>
    ownFiles.flatMap((file) => kind.takenBy?.(file, comparison) ?? []),
  );
  return uniqueBy([...missingFrom(growing, gone), ...taken], idOf).filter(
    ({ words }) => words.length > 0,
  );
}
