import { type Chain, isName, MODULE, OWN, WHOLE_MODULE } from "../facts/facts.js";
import type { Snapshot } from "../resolve/snapshot.js";
import type { Entity, SourceFile } from "../resolve/values.js";

/** Each level of re-exports costs a round of reading. */
const MAX_DEPTH = 24;

/** What a language counts as a module's public names. */
export interface ModuleRules {
  /** The names that the file itself offers to users. */
  exportedNames(snapshot: Snapshot, file: SourceFile): string[];
  /** Whether a wildcard import of the file includes the name. */
  isInWildcard(snapshot: Snapshot, file: SourceFile, name: string): boolean;
  /** Whether the file could supply the name in a way that its facts do not show. */
  mayExportDynamically(snapshot: Snapshot, file: SourceFile, name: string): boolean;
  /** What the language calls a module's list of its public names. */
  listName?: string;
  /** Whether the file lists all of its public names, and this one is not among them. */
  isUnlisted?(snapshot: Snapshot, file: SourceFile, name: string): boolean;
  /** Whether a name, or a wildcard's module, is exported for its types alone. */
  isTypeOnly?(snapshot: Snapshot, file: SourceFile, name: string): boolean;
}

/** What an exported name resolves to. With no symbols and no module, that is unknown. */
export interface ResolvedExport {
  symbols: Entity[];
  module?: string;
  isTypeOnly: boolean;
  /** The files on the way, each with the name that it uses. */
  trail: { path: string; word: string }[];
}

/** The file that the head of a chain imports. */
export function moduleOf(snapshot: Snapshot, file: SourceFile, [head = ""]: Chain) {
  const value = head[0] === MODULE && snapshot.evaluate([head], { file, within: -1 });
  return value && "module" in value ? value.module : undefined;
}

/** `module.exports = require("a")` passes on all names too. */
function wildcardsOf({ wildcards, exported }: SourceFile): Chain[] {
  const whole = (exported.get(WHOLE_MODULE) ?? []).filter(
    ([head = "", step]) => head[0] === MODULE && head !== MODULE && step === undefined,
  );
  return [...wildcards.flatMap(([within, chain]) => (within < 0 ? [chain] : [])), ...whole];
}

/** A module's public names, each with the file whose statement offers it. */
export function publicNames(snapshot: Snapshot, rules: ModuleRules, path: string) {
  const names = new Map<string, SourceFile>();
  const start = snapshot.project.file(path);
  const depths = new Map([[path, 0]]);
  for (const [each, depth] of depths) {
    const file = snapshot.project.file(each);
    if (!start || !file || !snapshot.step()) continue;
    for (const name of rules.exportedNames(snapshot, file)) {
      const isPassed =
        file === start ||
        (rules.isInWildcard(snapshot, file, name) && !rules.isUnlisted?.(snapshot, start, name));
      if (isPassed && !names.has(name)) names.set(name, file);
    }
    for (const chain of wildcardsOf(file)) {
      const source = moduleOf(snapshot, file, chain);
      if (!source || depths.has(source)) continue;
      if (depth < MAX_DEPTH) depths.set(source, depth + 1);
      else snapshot.isCut = true;
    }
  }
  return names;
}

/** Follows a name through re-exports. An empty result means that it is surely not there. */
export function resolveExport(
  snapshot: Snapshot,
  rules: ModuleRules,
  start: string,
  wanted: string,
) {
  const seen = new Set<string>();

  function inModule(path: string, name: string, before: ResolvedExport): ResolvedExport[] {
    const key = `${path} ${name} ${before.isTypeOnly}`;
    if (seen.has(key)) return [];
    seen.add(key);
    const unknown = { ...before, trail: [...before.trail, { path, word: name }] };
    const file = snapshot.project.file(path);
    if (!file || before.trail.length > MAX_DEPTH || !snapshot.step()) return [unknown];
    const through = (word: string) => ({
      ...unknown,
      isTypeOnly: before.isTypeOnly || rules.isTypeOnly?.(snapshot, file, word) === true,
    });

    const defined = file.language.syntax.listsExports ? undefined : file.symbols.get(name);
    const chains =
      file.exported.get(name) ?? (name === "default" ? file.exported.get(WHOLE_MODULE) : []);
    const routes = (chains ?? []).flatMap((chain) => followChain(file, chain, through(name)));
    if (defined) routes.push({ ...unknown, symbols: defined });
    if (routes.length > 0) return routes;

    for (const chain of wildcardsOf(file)) {
      const source = snapshot.project.file(moduleOf(snapshot, file, chain) ?? "");
      if (source && rules.isInWildcard(snapshot, source, name))
        routes.push(...inModule(source.path, name, through(chain[0] ?? "")));
      else if (!source && name !== "default") routes.push(unknown);
    }
    if (routes.length > 0) return routes;
    const submodule = file.language.rules.submodule?.(path, name, snapshot.project);
    if (submodule && "module" in submodule) return [{ ...unknown, module: submodule.module }];
    return !snapshot.isWhole(path) || rules.mayExportDynamically(snapshot, file, name)
      ? [unknown]
      : [];
  }

  function followChain(file: SourceFile, chain: Chain, route: ResolvedExport): ResolvedExport[] {
    const [head = "", name, more] = chain;
    if (head[0] === OWN && name === undefined) {
      const symbol = file.all[Number(head.slice(1))];
      return [{ ...route, symbols: file.symbols.get(symbol?.definition.qualified ?? "") ?? [] }];
    }
    const module = moduleOf(snapshot, file, chain);
    if (!module || more !== undefined || (name !== undefined && !isName(name))) return [route];
    if (name === undefined) return [module === file.path ? route : { ...route, module }];
    const found = inModule(module, name, route);
    // A statement that still names it is a broken reference, or leads somewhere unseen.
    return found.length > 0 ? found : [route];
  }

  return inModule(start, wanted, { symbols: [], isTypeOnly: false, trail: [] });
}
