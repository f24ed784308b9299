import type { ChangedFile } from "@codelens/git";
import { type Outline, OWN } from "../facts/facts.js";
import { languageOf } from "../languages/languages.js";
import { baseName, folderOf } from "../resolve/paths.js";

/** The word by which a file is imported. */
export function importWord(path: string): string {
  const stem = baseName(path).replace(/(\.d)?\.\w+$/, "");
  return /^(index|__init__)$/.test(stem) || path.endsWith(".go")
    ? baseName(folderOf(path)) || stem
    : stem;
}

/** What a file offers, each with all that a user of it could trip over. */
function offersOf(outline: Outline | undefined): Map<string, string> {
  const offers = new Map<string, string>();
  const add = (name: string, shape: unknown) =>
    offers.set(name, (offers.get(name) ?? "") + JSON.stringify(shape));
  for (const { qualified, isLocal, parameters } of outline?.definitions ?? [])
    if (!isLocal) add(qualified, parameters ?? null);
  for (const [name, [head = "", ...steps]] of outline?.exports ?? []) {
    add(
      `export.${name}`,
      head[0] === OWN
        ? (outline?.definitions[Number(head.slice(1))]?.qualified ?? "")
        : [head, steps],
    );
  }
  return offers;
}

/** The words that any use which this file's change breaks has to hold. */
export function changedNames(
  { path, oldPath = path, status }: ChangedFile,
  before: Outline,
  after: Outline | undefined,
): string[] {
  const isGone = status === "deleted" || oldPath !== path;
  const [old, now] = [offersOf(before), offersOf(isGone ? undefined : after)];
  const { rules } = languageOf(oldPath)?.language ?? {};
  const differing = [...old]
    .filter(([name, shape]) => now.get(name) !== shape)
    .map(([name]) => name.split("."));
  const added = [...now.keys()].filter((name) => !old.has(name)).map((name) => name.split("."));
  const isConstructor = (parts: string[]) =>
    parts.length > 1 && parts.at(-1) === rules?.constructorName;
  // The members of a type that went need no search of their own, unless another type took its name.
  const hasOwner = (parts: string[]) =>
    parts.length === 1 ||
    parts[0] === "export" ||
    now.has(parts[0] ?? "") ||
    (!old.has(parts[0] ?? "") && !isGone) ||
    (isGone && rules?.sharesFolder);
  const words = [...differing.filter(hasOwner), ...added.filter(isConstructor)].flatMap((parts) =>
    parts.slice(isConstructor(parts) ? -2 : -1),
  );
  const lostWildcard = before.wildcards.some(
    ([, chain]) => !after?.wildcards.some(([, other]) => String(other) === String(chain)),
  );
  const hasDefault = before.exports.some(
    ([name, [head = ""]]) =>
      name === "default" &&
      (words.includes(name) ||
        words.includes(before.definitions[Number(head.slice(1))]?.name ?? "")),
  );
  if (isGone || lostWildcard || hasDefault) words.push(importWord(oldPath));
  return words.filter((word) => /^[\p{L}\p{N}_$.-]+$/u.test(word) && word !== "default");
}
