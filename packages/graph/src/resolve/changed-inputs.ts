import { append } from "@codelens/findings/lists";
import { type Chain, type Outline, OWN, topOf } from "../facts/facts.js";
import { inputKey } from "./inputs.js";
import { baseName, folderOf, foldersAbove } from "./paths.js";

/** The inputs that change with a file. An outline is absent where the file is, or is no source. */
export function inputsChangedBy(
  path: string,
  isAddedOrRemoved: boolean,
  before?: Outline,
  after?: Outline,
): number[] {
  const keys = [inputKey("folder", folderOf(path)), inputKey("settings", baseName(path))];
  if (isAddedOrRemoved) keys.push(inputKey("listed", path), inputKey("named", baseName(path)));
  const added = before && after && onlyAdded(before, after);
  // The commonest edit, and one that concerns only those who looked for the new name.
  if (added) for (const name of added) keys.push(inputKey("offers", `${path} ${name}`));
  else keys.push(inputKey("content", path));
  for (const { name, qualified } of [before, after].flatMap((each) => each?.definitions ?? []))
    if (!added || added.has(topOf(qualified))) keys.push(inputKey("defines", name));
  return keys;
}

/** The inputs that change because a folder came or went. */
export function inputsChangedByFolders(
  before: Iterable<string>,
  after: Iterable<string>,
): number[] {
  const foldersOf = (paths: Iterable<string>) =>
    new Set([...new Set([...paths].map(folderOf))].flatMap((folder) => foldersAbove(`${folder}/`)));
  const [old, now] = [foldersOf(before), foldersOf(after)];
  const changed = [...old, ...now].filter((folder) => old.has(folder) !== now.has(folder));
  return changed.map((folder) => inputKey("listed", `${folder}/`));
}

/** The new top-level names, if all else is as it was. */
function onlyAdded(before: Outline, after: Outline): Set<string> | undefined {
  const [old, now] = [byTopName(before), byTopName(after)];
  const isKept = [...old].every(([name, parts]) => String(parts) === String(now.get(name)));
  return isKept ? new Set([...now.keys()].filter((name) => !old.has(name))) : undefined;
}

/** An outline with no lines and no indexes, which an edit above would shift. */
function byTopName({ namespace, definitions, exports, wildcards }: Outline): Map<string, string[]> {
  const nameAt = (index = -1) => definitions[index]?.qualified;
  const named = (chain?: Chain) =>
    chain?.map((step, place) =>
      place === 0 && step[0] === OWN ? OWN + nameAt(Number(step.slice(1))) : step,
    );
  const sources = wildcards.map(([within, chain]) => [nameAt(within), named(chain)]);
  const groups = new Map([["", [JSON.stringify([namespace, sources])]]]);
  for (const definition of definitions) {
    const { startLine, endLine, signature, parent, owner, value, bases, ...rest } = definition;
    const parts = [rest, nameAt(parent), named(owner), named(value), bases?.map(named)];
    append(groups, topOf(rest.qualified), JSON.stringify(parts));
  }
  for (const [name, chain] of exports)
    append(groups, topOf(name), JSON.stringify([name, named(chain)]));
  return groups;
}
