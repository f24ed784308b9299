import { isTest } from "@codelens/git/paths";
import { type Definition, isClassLike } from "../facts/facts.js";
import { wildcardsOf } from "./names.js";
import { baseName, folderOf } from "./paths.js";
import type { Snapshot } from "./snapshot.js";
import { hasKnownBases, hierarchyOf } from "./types.js";
import { type Entity, keyOf, symbolsOf, type Value } from "./values.js";

/** The type whose members a value has. */
export function typeIn(holder: Value): Entity | undefined {
  const [symbol, other] = symbolsOf(holder);
  const type = "instance" in holder ? holder.instance : other ? undefined : symbol;
  return type && isClassLike(type.definition.kind) ? type : undefined;
}

/** Whether `holder` provably lacks the `lost` member. A failed look-up is not enough: code can add names dynamically. */
export function isSurelyAbsent(now: Snapshot, holder: Value, lost: Definition): boolean {
  const { name } = lost;
  const once = (key: string, lacks: () => boolean) =>
    now.project.remember(`absent ${key} ${name}`, lacks) === true;
  if ("folder" in holder)
    return once(`${holder.folder}/`, () => lacksInPackage(now, holder.folder, name));
  if ("module" in holder) return once(holder.module, () => lacksInModule(now, holder.module, name));
  const [type, isOnClass] = [typeIn(holder), "symbols" in holder];
  return (
    type !== undefined &&
    once(`${keyOf(type)} ${isOnClass}`, () => lacksInType(now, type, lost, isOnClass))
  );
}

function lacksInPackage(now: Snapshot, folder: string, qualified: string): boolean {
  const paths = packageFiles(now, folder);
  return (
    paths.length > 0 &&
    paths.every((path) => now.isWhole(path) && !now.project.file(path)?.symbols.has(qualified))
  );
}

function lacksInModule(now: Snapshot, path: string, name: string): boolean {
  const start = now.project.file(path);
  // A package with no file of its own offers only its modules.
  if (!start) return !now.project.has(path);
  const files = new Set([start]);
  for (const file of files) {
    const sources = wildcardsOf(now, file).flatMap(
      (source) => ("module" in source && now.project.file(source.module)) || [],
    );
    if (
      !now.isWhole(file.path) ||
      sources.length < file.wildcards.length ||
      file.exported.has(name) ||
      file.language.references?.mayExport?.(file, now.text(file.path), name) !== false
    )
      return false;
    for (const source of sources) files.add(source);
  }
  return true;
}

function lacksInType(now: Snapshot, type: Entity, lost: Definition, isOnClass: boolean): boolean {
  return hierarchyOf(now, type).every((each) => {
    const { file, definition } = each;
    const text = now.text(file.path);
    const body = now.body(file.path, definition).join("\n");
    return (
      now.isWhole(file.path) &&
      isClassLike(definition.kind) &&
      hasKnownBases(now, each) &&
      file.language.references?.mayHaveMember({ definition, body, text }, lost, isOnClass) ===
        false &&
      (!file.language.rules.sharesFolder ||
        lacksInPackage(now, folderOf(file.path), `${definition.qualified}.${lost.name}`))
    );
  });
}

/** The files that make a folder a package, in a language whose files share their folder's names. */
export const packageFiles = ({ project }: Snapshot, folder: string) =>
  project.pathsIn(folder).filter((path) => project.languageOf(path)?.rules.sharesFolder);

/** The same without the tests, which nobody imports. */
export const packageSources = (side: Snapshot, folder: string) =>
  packageFiles(side, folder).filter((path) => !isTest(baseName(path)));
