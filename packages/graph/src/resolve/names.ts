import { groupBy, uniqueBy } from "@codelens/findings/lists";
import { isCallable, isClassLike, topOf, WHOLE_MODULE } from "../facts/facts.js";
import type { Evaluator } from "./evaluator.js";
import { nearest } from "./paths.js";
import type { Project } from "./project.js";
import type { Entity, Site, SourceFile, Value } from "./values.js";

export const dotted = (...parts: (string | undefined)[]) => parts.filter(Boolean).join(".");

/** A definition's name as other files spell it in full. */
export const fullName = ({ file, definition }: Entity) =>
  dotted(file.namespace, definition.qualified);

/** What a file offers under a name, through any re-exports. */
export function moduleMember(
  evaluator: Evaluator,
  path: string,
  name: string,
  isCalled = false,
): Value | undefined {
  const { project } = evaluator;
  const file = project.file(path);
  const found =
    file &&
    project.remember(`offers ${path} ${name} ${isCalled}`, () =>
      findExport(evaluator, file, name, isCalled),
    );
  // A package's file need not exist, so the language comes from the path alone.
  return found ?? project.languageOf(path)?.rules.submodule?.(path, name, project);
}

function findExport(
  evaluator: Evaluator,
  start: SourceFile,
  name: string,
  isCalled: boolean,
): Value | undefined {
  const { rules, syntax } = start.language;
  const passes = name !== WHOLE_MODULE && rules.passesWildcard?.(name) !== false;
  // A set visits what is added while it is read, and each file once, so cycles end.
  const files = new Set([start]);
  for (const file of files) {
    const own = declaredIn(evaluator, file, name, isCalled);
    if (own) return own;
    for (const source of passes ? wildcardsOf(evaluator, file) : []) {
      const next = "module" in source ? evaluator.project.file(source.module) : undefined;
      if (next) files.add(next);
      const found = next ? undefined : evaluator.member(source, name, { file, within: -1 }, false);
      if (found && !("opaque" in found)) return found;
    }
  }
  if (!syntax.listsExports || name === WHOLE_MODULE) return undefined;
  const whole = declaredIn(evaluator, start, WHOLE_MODULE);
  if (!whole || name === "default") return whole;
  return "module" in whole
    ? moduleMember(evaluator, whole.module, name)
    : evaluator.member(whole, name, { file: start, within: -1 }, false);
}

/** What one file defines or exports under a qualified name. */
export function declaredIn(
  evaluator: Evaluator,
  file: SourceFile,
  name: string,
  isCalled = false,
): Value | undefined {
  evaluator.project.inputs.note("offers", `${file.path} ${topOf(name)}`);
  const symbols = file.language.syntax.listsExports ? [] : (file.symbols.get(name) ?? []);
  const defined = symbols.filter(({ definition }) => definition.kind !== "extension");
  const exports = file.exported.get(name) ?? [];
  // `try: from a import b` with `except: b = None` means the import.
  const isFallback =
    exports.length > 0 && defined.every(({ definition }) => definition.kind === "variable");
  for (const chain of isFallback ? exports : []) {
    const within =
      file.symbols.get(name.slice(0, Math.max(0, name.lastIndexOf("."))))?.[0]?.index ?? -1;
    const value = evaluator.project.remember(
      `export ${file.path} ${within} ${chain} ${isCalled}`,
      () => evaluator.evaluate(chain, { file, within }, isCalled),
    );
    // A module may share its name with a function.
    if (value && !(isCalled && "module" in value && exports.length > 1)) return value;
  }
  return choose(defined, file.path, isCalled);
}

export function wildcardsOf(evaluator: Evaluator, file: SourceFile): Value[] {
  if (file.wildcards.length === 0) return [];
  const evaluate = () =>
    file.wildcards.flatMap(([within, chain]) => evaluator.evaluate(chain, { file, within }) ?? []);
  // A later import overwrites an earlier one.
  return evaluator.project.remember(`wildcards ${file.path}`, () => evaluate().reverse()) ?? [];
}

/** A name that any file in a folder defines. */
export function packageMember(
  evaluator: Evaluator,
  folder: string,
  name: string,
  { file }: Site,
): Value | undefined {
  const { project } = evaluator;
  const { rules } = file.language;
  const symbols = project.remember(`package ${file.language.name} ${folder}`, () => {
    const own = project.filesIn(folder).filter(({ language }) => language.rules === rules);
    const named = own.flatMap(({ all }) => all).filter(({ definition }) => !definition.isLocal);
    return groupBy(named, ({ definition }) => definition.qualified);
  });
  return chooseVisible(project, symbols?.get(name) ?? [], file, false);
}

/** Every definition of `scope.name`, in whichever file. */
export function globalSymbols(
  evaluator: Evaluator,
  scope: string,
  name: string,
  from: SourceFile,
): Entity[] {
  const { project } = evaluator;
  const { language, namespace } = from;
  const byFullName = project.remember(`global ${language.name} ${name}`, () =>
    groupBy(project.definitionsNamed(name, language.rules), fullName),
  );
  const wanted = dotted(scope, name);
  const found = byFullName?.get(wanted) ?? [];
  // A review may not know which files define a name, but it has the one that asks.
  const isInside = !namespace || wanted.startsWith(`${namespace}.`);
  const own = isInside && from.symbols.get(wanted.slice(namespace ? namespace.length + 1 : 0));
  return own && !found.includes(own[0] as Entity) ? [...found, ...own] : found;
}

export function namespaceMember(
  evaluator: Evaluator,
  scope: string,
  name: string,
  { file }: Site,
  isCalled: boolean,
): Value | undefined {
  const symbols = globalSymbols(evaluator, scope, name, file);
  if (symbols.length === 0) return undefined;
  const { project } = evaluator;
  return project.remember(`visible ${file.path} ${scope} ${name} ${isCalled}`, () =>
    chooseVisible(project, symbols, file, isCalled),
  );
}

function chooseVisible(project: Project, symbols: Entity[], from: SourceFile, isCalled: boolean) {
  const { canSee } = from.language.rules;
  const visible = symbols.filter(
    ({ file, definition }) => canSee?.(from.path, file.path, definition, project) !== false,
  );
  return choose(visible, from.path, isCalled);
}

/** A name that fits more definitions than this stays unresolved. */
const MAX_ALTERNATIVES = 12;

/** Of the definitions that a name fits, those most likely meant: one for each file. */
export function choose(candidates: Entity[], from: string, isCalled: boolean): Value | undefined {
  if (candidates.length <= 1) return candidates.length === 1 ? { symbols: candidates } : undefined;
  let left = candidates;
  const prefer = (fits: (symbol: Entity) => boolean) => {
    const fitting = left.filter(fits);
    if (fitting.length > 0) left = fitting;
  };
  prefer(
    ({ definition: { kind } }) => isCallable(kind) === isCalled || (!isCalled && isClassLike(kind)),
  );
  prefer(({ definition }) => !definition.isDeclaration);
  prefer(({ definition }) => definition.kind !== "type");
  prefer(({ file }) => file.path === from);
  const pathOf = ({ file }: Entity) => file.path;
  const symbols = uniqueBy(nearest(from, left, pathOf), pathOf);
  if (symbols.length === 1) return { symbols };
  // A namespace, or a reopened or partial class, is one symbol in many files. The file named after it is preferred.
  const [{ definition, file }] = symbols as [Entity];
  const { reopensClasses, hasPartialTypes } = file.language.rules;
  const isOneThing =
    definition.kind === "namespace" ||
    (isClassLike(definition.kind) && (reopensClasses || hasPartialTypes));
  if (!isOneThing) return symbols.length <= MAX_ALTERNATIVES ? { symbols } : undefined;
  const stem = `/${definition.name.toLowerCase().replaceAll("_", "")}.`;
  const home = (hasPartialTypes ? symbols : candidates).find((each) =>
    `/${each.file.path.toLowerCase().replaceAll("_", "")}`.includes(stem),
  );
  return { symbols: [home ?? (symbols[0] as Entity)] };
}
