import { MODULE, OWN } from "../facts/facts.js";
import type { SourceFile } from "../resolve/values.js";
import { wordPattern } from "../resolve/word-pattern.js";
import {
  type ModuleRules,
  moduleOf,
  publicNames,
  type ResolvedExport,
  resolveExport,
} from "./exports.js";
import { type ApiComparison, isMarkedInternal, type Loss, type Subject } from "./public-api.js";
import { symbolLosses } from "./symbols.js";

export interface EntryPoint {
  /** As it is imported. */
  specifier: string;
  oldPath: string;
  /** A name is lost only if none of them has it. */
  newPaths: string[];
}

/** `export * as a` within `export * as b`, and no further. */
const MAX_NAMESPACES = 2;

/** What one entry point no longer offers. */
export function entryLosses(
  comparison: ApiComparison,
  rules: ModuleRules,
  { specifier, oldPath, newPaths }: EntryPoint,
  namespaces: string[] = [],
): Loss[] {
  const { old, now } = comparison;
  const current = new Map(newPaths.flatMap((path) => [...publicNames(now, rules, path)]));
  return [...publicNames(old, rules, oldPath)].flatMap(([name, file]) => {
    if (!mayHaveChanged(comparison, name, file, current.get(name))) return [];
    const was = resolveExport(old, rules, oldPath, name);
    const [route] = was;
    const symbols = was.flatMap((each) => each.symbols);
    if (!route || symbols.some((symbol) => isMarkedInternal(comparison, symbol))) return [];
    const is = newPaths.flatMap((path) => resolveExport(now, rules, path, name));
    const subject: Subject = { symbol: [...namespaces, name].join("."), entry: specifier };
    const lost = (kind: Loss["kind"], problem: string): Loss => ({
      ...subject,
      kind,
      problem,
      identity: `${name} ${route.trail.at(-1)?.path}`,
      places: [...route.trail, ...newPaths.map((path) => ({ path, line: 1 }))],
    });

    if (is.length === 0) return lost("export", "is no longer exported");
    const isUnlisted = (path: string) => {
      const entry = now.project.file(path);
      return entry && rules.isUnlisted?.(now, entry, name);
    };
    const start = old.project.file(oldPath);
    // Adding an export list for the first time drops many names that were never meant to be public.
    const wasListed = start && rules.isUnlisted?.(old, start, "");
    if (wasListed && newPaths.every(isUnlisted) && !is.some(({ module }) => module))
      return lost("export", `is no longer in \`${rules.listName}\``);
    if (was.some(isValue) && is.every(isType))
      return lost("narrowed", "is now exported only as a type");

    const [next] = is;
    if (route.module && next?.module && rules.isTypeOnly && namespaces.length < MAX_NAMESPACES) {
      const inner = { specifier, oldPath: route.module, newPaths: [next.module] };
      return entryLosses(comparison, rules, inner, [...namespaces, name]);
    }
    if (is.some((each) => each.symbols.length === 0)) return [];
    const successors = [...new Set(is.flatMap((each) => each.symbols))];
    // The constructor of a class that was exported only as a type could not be called.
    return symbolLosses(comparison, subject, symbols, successors).filter(
      ({ symbol }) =>
        was.some(isValue) || !symbol.endsWith(`.${file.language.rules.constructorName}`),
    );
  });
}

const TYPE_KINDS = ["interface", "type"];

const isValue = ({ isTypeOnly, symbols }: ResolvedExport) =>
  !isTypeOnly &&
  symbols.some(({ definition }) => ![...TYPE_KINDS, "namespace"].includes(definition.kind));

function isType({ isTypeOnly, symbols }: ResolvedExport): boolean {
  // A constant that only renames an import is no definition, and may share its name with a type.
  const isAlone = ({ file, definition }: ResolvedExport["symbols"][number]) =>
    file.exported.get(definition.name)?.length === 1;
  return (
    isTypeOnly ||
    (symbols.length > 0 &&
      symbols.every((each) => TYPE_KINDS.includes(each.definition.kind) && isAlone(each)))
  );
}

/** A cheap filter, since resolving every name of an entry point would parse most of its package. */
function mayHaveChanged(
  { old, words, touched }: ApiComparison,
  name: string,
  file: SourceFile,
  successor: SourceFile | undefined,
): boolean {
  if (successor?.path !== file.path || (words.has(name) && name !== "default")) return true;
  if (touched.has(file.path) && words.has(name)) return true;
  // An `export *` became `export type *`.
  if (old.project.remember("demoted", () => [...words].some((word) => word[0] === MODULE)))
    return true;
  const bases = file.symbols.get(name)?.flatMap(({ definition }) => definition.bases ?? []) ?? [];
  if (bases.some((chain) => words.has(chain.at(-1) ?? ""))) return true;
  return (file.exported.get(name) ?? []).some((chain) => {
    const [head = "", step] = chain;
    const module = head[0] === OWN ? undefined : moduleOf(old, file, chain);
    if (!module) return false;
    if (step === undefined) return file.language.syntax.listsExports;
    if (words.has(step) && (step !== "default" || touched.has(module))) return true;
    return old.project.remember(`builds on ${module}`, () =>
      old.project
        .remember("builds on", () => aliasOrSubclassPattern(words))
        ?.test(old.text(module)),
    );
  });
}

/** Matches code that renames one of the words or inherits from it. */
function aliasOrSubclassPattern(words: ReadonlySet<string>): RegExp | undefined {
  if (words.size === 0) return undefined;
  const word = wordPattern(...words);
  return new RegExp(`${word} as |(?:\\bextends |\\bclass \\w+\\()[\\w., ]{0,200}${word}`);
}
