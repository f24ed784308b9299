import { isTest } from "@codelens/git/paths";
import { type Definition, isClassLike } from "../facts/facts.js";
import { wildcardsOf } from "./names.js";
import { outsideBasesOf } from "./outside-bases.js";
import { baseName, folderOf } from "./paths.js";
import type { Snapshot } from "./snapshot.js";
import { hierarchyOf } from "./types.js";
import { type Entity, keyOf, type SourceFile, symbolsOf, type Value } from "./values.js";
import { hasWord } from "./word-pattern.js";

/** The type whose members a value has. */
export function typeIn(holder: Value): Entity | undefined {
  const [symbol, other] = symbolsOf(holder);
  const type = "instance" in holder ? holder.instance : other ? undefined : symbol;
  return type && isClassLike(type.definition.kind) ? type : undefined;
}

/** Whether `holder` provably lacks a member. A failed look-up is not enough: code can add names dynamically. */
export function isSurelyAbsent(now: Snapshot, holder: Value, member: Definition): boolean {
  const type = typeIn(holder);
  return (
    (type ? outsideBasesOf(now, type) : []).every(
      ({ known }) =>
        known &&
        !known.members?.test(member.name) &&
        (!known.makesFields || member.kind === "method"),
    ) &&
    !mayDeclare(now, holder, member) &&
    !isOpen(now, holder, member)
  );
}

/** Whether the project's code may give `holder` this very member, in a form that its facts lack. */
export function mayDeclare(side: Snapshot, holder: Value, member: Definition): boolean {
  const { name } = member;
  const once = (key: string, ask: () => boolean) =>
    side.project.remember(`declares ${key} ${name} ${member.kind}`, ask) !== false;
  if ("folder" in holder)
    return once(`${holder.folder}/`, () => mayBeInPackage(side, holder.folder, name, name));
  if ("module" in holder) return once(holder.module, () => mayExport(side, holder.module, name));
  const [type, isOnClass] = [typeIn(holder), "symbols" in holder];
  return (
    !type || once(`${keyOf(type)} ${isOnClass}`, () => mayBeInType(side, type, member, isOnClass))
  );
}

/** Whether `holder` may have names of any kind, leaving aside its outside bases. */
export function isOpen(side: Snapshot, holder: Value, member: Definition): boolean {
  if ("module" in holder)
    return withWildcards(side, holder.module).some(
      (file) =>
        !side.isWhole(file.path) ||
        sourcesOf(side, file).length < file.wildcards.length ||
        file.language.references?.isOpenModule?.(file, side.text(file.path)),
    );
  const type = typeIn(holder);
  return (type ? hierarchyOf(side, type) : []).some(
    (each) =>
      !side.isWhole(each.file.path) ||
      each.file.language.references?.isOpenType?.(inText(side, each), member),
  );
}

/** A file that was not parsed whole may define any word that it holds. */
const mayHide = (side: Snapshot, path: string, name: string) =>
  !side.isWhole(path) && (side.text(path) === "" || hasWord(side.text(path), name));

function mayBeInPackage(side: Snapshot, folder: string, qualified: string, name: string): boolean {
  const paths = packageFiles(side, folder);
  return (
    paths.length === 0 ||
    paths.some(
      (path) => mayHide(side, path, name) || side.project.file(path)?.symbols.has(qualified),
    )
  );
}

const sourcesOf = (side: Snapshot, file: SourceFile) =>
  wildcardsOf(side, file).flatMap(
    (source) => ("module" in source && side.project.file(source.module)) || [],
  );

/** A module's file, and those from which it takes all names. */
function withWildcards(side: Snapshot, path: string): SourceFile[] {
  const start = side.project.file(path);
  const files = new Set(start && [start]);
  for (const file of files) for (const source of sourcesOf(side, file)) files.add(source);
  return [...files];
}

function mayExport(side: Snapshot, path: string, name: string): boolean {
  // A package with no file of its own offers only its modules.
  if (!side.project.file(path)) return side.project.has(path);
  return withWildcards(side, path).some(
    (file) =>
      mayHide(side, file.path, name) ||
      file.exported.has(name) ||
      file.language.references?.mayExport?.(file, side.text(file.path), name) !== false,
  );
}

export const inText = (side: Snapshot, { file: { path }, definition }: Entity) => ({
  definition,
  body: side.body(path, definition).join("\n"),
  text: side.text(path),
  path,
  side,
});

function mayBeInType(side: Snapshot, type: Entity, member: Definition, isOnClass: boolean) {
  const { name } = member;
  return hierarchyOf(side, type).some((each) => {
    const { file, definition } = each;
    const { references, rules } = file.language;
    const written = { ...inText(side, each), isAncestor: each !== type };
    return (
      mayHide(side, file.path, name) ||
      !isClassLike(definition.kind) ||
      references?.mayHaveMember(written, member, isOnClass) !== false ||
      (rules.sharesFolder &&
        mayBeInPackage(side, folderOf(file.path), `${definition.qualified}.${name}`, name))
    );
  });
}

/** The files that make a folder a package, in a language whose files share their folder's names. */
export const packageFiles = ({ project }: Snapshot, folder: string) =>
  project.pathsIn(folder).filter((path) => project.languageOf(path)?.rules.sharesFolder);

/** The same without the tests, which nobody imports. */
export const packageSources = (side: Snapshot, folder: string) =>
  packageFiles(side, folder).filter((path) => !isTest(baseName(path)));
