import { compareText, uniqueBy } from "@codelens/findings/lists";
import { canSlice } from "../../compare/excerpts.js";
import { LIMITS, TOO_MANY_FINDINGS } from "../../compare/limits.js";
import { renamedTo } from "../../compare/successors.js";
import type { Reference, Use } from "../../compare/uses.js";
import { isName, MODULE, positionOf, UNKNOWN } from "../../facts/facts.js";
import type { CallShape } from "../../facts/shapes.js";
import { packageFiles } from "../../resolve/absence.js";
import type { Evaluator } from "../../resolve/evaluator.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import type { Entity, Site, SourceFile, Value } from "../../resolve/values.js";
import { hasWord } from "../../resolve/word-pattern.js";
import type { Break, Context } from "./break.js";
import { mismatchOf, resolveOverloads } from "./calls.js";
import { type Certainty, certaintyOfLoss } from "./certainty.js";
import { isExempt, mayBeAssigned } from "./exemptions.js";
import { certaintyOfLostGlobal } from "./global-names.js";
import { holderOf } from "./holders.js";
import { statementAt } from "./import-statements.js";

/** No more are tested for exemptions, however many a name has. */
const MAX_EXAMINED = 5 * LIMITS.findings;
/** A generated file may be missing from git, and still be there after a build. */
const GENERATED = /\.(gen|generated|d|pb)\.\w+$|\.json$/;

/** Those of the uses that resolved on the old side, and do not or no longer fit on the new. */
export function breaksAmong(context: Context, uses: readonly Use[]): Break[] {
  const { comparison, old, now } = context;
  return uses.flatMap((use) => {
    const { path } = use.site.file;
    const issue = now.facts(path)?.issue;
    // A syntax error on both sides is likely a gap in the grammar. A new one makes the scopes unreliable.
    if (
      use.chain[0] === UNKNOWN ||
      (issue && issue !== old.facts(comparison.oldPathOf(path))?.issue)
    )
      return [];
    const before = use.before();
    return before ? breaksOf(context, use, before) : [];
  });
}

/** Those of `breaksAndLeftovers` that are certain. */
export const breaksToReport = (context: Context, found: Break[]) =>
  breaksAndLeftovers(context, found).filter(({ isUnsure }) => !isUnsure);

/** The breaks to report: each once, in order, and less those that the code expects. */
export function breaksAndLeftovers(context: Context, found: Break[]): Break[] {
  const distinct = withoutRepeats(
    found.toSorted((a, b) => compareText(a.path, b.path) || a.line - b.line),
  );
  const unexamined = distinct.slice(MAX_EXAMINED).map(({ path }) => path);
  context.comparison.stop(unexamined, TOO_MANY_FINDINGS);
  const placed = distinct.slice(0, MAX_EXAMINED).map((each) => atSpecifier(each, context));
  return withoutRepeats(placed).flatMap((each) => {
    if (isExempt(each, context)) return [];
    if (!mayBeAssigned(each, context)) return each;
    // Whoever assigns the old name of a renamed member was forgotten too.
    return "holder" in each && renamedTo(context.comparison, each.was)
      ? { ...each, isUnsure: true }
      : [];
  });
}

/** An import that breaks stands for the uses of its name below it, and a line has one finding for a name. */
function withoutRepeats(breaks: Break[]): Break[] {
  const imported = new Set(
    breaks.filter(({ isImport }) => isImport).map(({ path, chain }) => `${path} ${chain}`),
  );
  return uniqueBy(
    breaks.filter(({ path, chain, isImport }) => isImport || !imported.has(`${path} ${chain}`)),
    ({ path, line, chain, isKey, kind }) =>
      `${path} ${line} ${kind} ${chain.at(-1)} ${kind === "member" && isKey}`,
  );
}

/** Puts the loss of a module on the line that names it, and not on that of each name taken from it. */
function atSpecifier(found: Break, { now }: Context): Break {
  if (found.kind !== "module" || found.chain.length > 1) return found;
  const statement = statementAt(now.lines(found.path), found.line, found.site.file.language);
  return statement ? { ...found, line: statement.specifierLine } : found;
}

function breaksOf(context: Context, { chain, site, written }: Use, before: Reference): Break[] {
  const { old, now } = context;
  const [kind, , , lines, calls = [], isKey] = written;
  const base = { path: site.file.path, site, chain, isImport: kind === "imports", isKey };
  // Untyped code may pass any key. It cannot take one that is not there.
  const isPassed = isKey && chain.some((step) => positionOf(step) !== undefined);
  if (isPassed && site.file.language.references?.isUntyped) return [];
  const module = base.isImport ? lostModule(context, chain[0] ?? "", site, before.site) : undefined;
  if (module !== undefined) {
    const lost = { ...base, chain: chain.slice(0, 1), kind: "module", was: module } as const;
    return isKey ? [] : lines.map((line) => ({ ...lost, line }));
  }

  const isCalled = kind === "calls";
  const was = old.evaluate(before.chain, before.site, isCalled);
  const wasModule = was && "module" in was ? was.module : undefined;
  const target = was && "symbols" in was ? was.symbols[0] : reExported(old, before);
  if (!target && !wasModule) return [];
  const { cycles } = now.project.inputs;
  const value = now.evaluate(chain, site, isCalled);
  if (value && !("namespace" in value)) {
    const found = was
      ? mismatchedCalls(context, calls, { ...before, value: was }, { chain, site, value })
      : [];
    return found.map((each) => ({ ...base, ...each }));
  }

  const name = chain.at(-1) ?? "";
  const lost = target ?? placeholder(site.file, name, 1);
  const holder = value ?? holderOf(now, { chain, site });
  let certainty: Certainty;
  if (value) certainty = target && certaintyOfLostGlobal(context, target, { chain, site }, before);
  else if (holder)
    certainty = certaintyOfLoss(context, lost, name, { now: holder, old: holderOf(old, before) });
  if (!certainty && now.project.inputs.cycles > cycles)
    context.comparison.skip([base.path], "A name leads into a cycle of imports or bases.");
  if (!holder || !certainty || !isName(name)) return [];
  const isUnsure = certainty === "likely";
  if (wasModule)
    return isUnsure ? [] : lines.map((line) => ({ ...base, kind: "module", line, was: wasModule }));
  if (!target) return [];
  const isMember =
    "instance" in holder || "symbols" in holder || target.definition.kind === "method";
  const broken = { ...base, kind: isMember ? "member" : "name", was: target, holder } as const;
  return lines.map((line) => ({ ...broken, line, isUnsure }));
}

function mismatchedCalls(
  context: Context,
  calls: CallShape[],
  before: Reference & { value: Value },
  after: Reference & { value: Value },
) {
  if (calls.length === 0) return [];
  const was = resolveOverloads(context.old, before.value, before.chain, before.site);
  const now = was && resolveOverloads(context.now, after.value, after.chain, after.site);
  if (!was || !now) return [];
  if (!context.now.isWhole(now.callee.file.path) && context.old.isWhole(was.callee.file.path))
    return [];
  return calls.flatMap((call) => {
    const problem = !mismatchOf(was, call) && mismatchOf(now, call);
    return problem ? { kind: "call" as const, line: call.line, call, was, now, problem } : [];
  });
}

/** A name that a module only re-exported, from a dependency or from a pattern. */
function reExported(old: Evaluator, { chain, site }: Reference): Entity | undefined {
  const name = chain.at(-1) ?? "";
  const holder = chain.length > 1 ? old.evaluate(chain.slice(0, -1), site) : undefined;
  const file = holder && "module" in holder ? old.project.file(holder.module) : undefined;
  const [[head] = []] = file?.exported.get(name) ?? [];
  if (!file || !head) return undefined;
  // What it took from inside the project, and could not find there, may have been broken already.
  const isInside =
    head.startsWith(`${MODULE}.`) ||
    (head !== UNKNOWN && old.evaluate([head], { file, within: -1 }));
  return isInside ? undefined : placeholder(file, name, 1);
}

/** The file or package that an import led to, if it now surely leads nowhere. */
function lostModule({ old, now }: Context, head: string, site: Site, oldSite: Site) {
  if (head[0] !== MODULE || placeOf(now, head, site) !== undefined) return undefined;
  const was = placeOf(old, head, oldSite);
  const { generatedModules, isOwnModule } = site.file.language.references ?? {};
  if (was === undefined || GENERATED.test(was) || generatedModules?.test(was)) return undefined;
  return isOwnModule?.({ old, now, specifier: head.slice(1), was, site }) ? was : undefined;
}

function placeOf(side: Snapshot, head: string, site: Site): string | undefined {
  const value = side.evaluate([head], site);
  if (value && "module" in value) return value.module;
  return value && "folder" in value && packageFiles(side, value.folder).length > 0
    ? value.folder
    : undefined;
}

/** Stands for a name that a file imported, and so has no definition of. */
function placeholder(file: SourceFile, name: string, line: number): Entity {
  const place = { startLine: line, endLine: line };
  const definition = { name, qualified: name, signature: "", exported: true, ...place };
  return { file, index: -1, definition: { ...definition, kind: "variable" } };
}

/** The uses of names that a changed file no longer defines or imports. */
export function unboundNames({ comparison, old, now, files, words }: Context): Break[] {
  // Markup may spell a name in a way that the search does not find.
  const edited = comparison.files.flatMap(({ path }) => (canSlice(path) ? [] : path));
  return [...new Set([...files, ...edited])].flatMap((path) => {
    const file = comparison.isChanged(path) && now.isWhole(path) && now.project.file(path);
    if (!file) return [];
    const oldFile = old.project.file(comparison.oldPathOf(path));
    const rules = file.language.references;
    if (!oldFile || !rules) return [];
    const earlier = new Set(old.facts(oldFile.path)?.unbound?.map(([name]) => name));
    return (now.facts(path)?.unbound ?? []).flatMap(([name, lines]) => {
      const isLost = words.has(name) && !earlier.has(name) && !rules.isBuiltIn(name);
      const was = isLost && originOf(old, oldFile, name);
      if (!was || rules.unbound?.mayBeBound(now, file, name, files) !== false) return [];
      const base = { path, site: { file, within: -1 }, chain: [name], isImport: false, was };
      return lines.map((line): Break => ({ ...base, kind: "unbound", line }));
    });
  });
}

export function originOf(old: Snapshot, file: SourceFile, name: string): Entity | undefined {
  // Markup sees the props of its component by their bare names.
  const isProp = ({ definition }: Entity) =>
    definition.kind === "field" && definition.name === name;
  const own =
    file.symbols.get(name)?.[0] ?? (canSlice(file.path) ? undefined : file.all.find(isProp));
  // What is only declared describes something that the runtime has.
  if (own)
    return hasWord(old.body(file.path, own.definition)[0] ?? "", "declare") ? undefined : own;
  const [, , chain = [], [line = 1] = []] =
    old
      .facts(file.path)
      ?.uses.find(
        ([kind, , chain]) =>
          kind === "imports" && [name, MODULE + name].includes(chain.at(-1) ?? ""),
      ) ?? [];
  return file.language.references?.unbound?.wasImported?.(old, file, name, chain)
    ? placeholder(file, name, line)
    : undefined;
}
