import { uniqueBy } from "@codelens/findings/lists";
import type { ChangedFile, Side } from "@codelens/git";
import type { Comparison } from "../../../compare/comparison.js";
import type { FileChange } from "../../../compare/file-changes.js";
import {
  MODULE,
  type Outline,
  OWN,
  ownDefinition,
  scopeOf,
  type Use,
  type UseKind,
} from "../../../facts/facts.js";
import { moduleWordOf } from "../../../resolve/language.js";
import { CONFIDENCE, codeLinks, type Link, type Via } from "../../../resolve/links.js";
import { Snapshot } from "../../../resolve/snapshot.js";
import { symbolId } from "../edges.js";
import { type Target, toTarget } from "../targets.js";

/** Files that are parsed for uses of removed code. */
const MAX_CANDIDATES = 400;

export interface Removals {
  /** With their old paths and lines. */
  removed: Target[];
  /** Indexes in `causedBy` count in `removed`. */
  formerCallers: FormerCaller[];
  omitted: number;
  /** Whether some users may have gone unseen. */
  isCut: boolean;
}

/** The definitions that a change removes, and who used them. The index knows only the new side, so this reads git. */
export function findRemovals(comparison: Comparison, maxTargets: number): Removals {
  const all = comparison.files.flatMap((file) => removedFrom(comparison, file));
  const kept = all.slice(0, maxTargets);
  const words = [...new Set(kept.flatMap((each) => each.words))];
  const hits = [...comparison.filesWith(words).values()].flat();
  // The search saw the new side, where a changed file may no longer hold the name.
  const changed = comparison.files
    .map(({ oldPath }) => oldPath)
    .filter((path) => words.some((word) => comparison.old.text(path).includes(word)));
  const candidates = [
    ...new Set([...changed, ...hits.map((path) => comparison.oldPathOf(path)).sort()]),
  ].filter((path) => comparison.old.project.has(path) && comparison.old.project.languageOf(path));
  const ids = kept.map(({ path, definition }) => symbolId(path, definition.qualified));
  const callers = formerCallers(comparison, candidates.slice(0, MAX_CANDIDATES), ids);
  return {
    removed: kept.map(({ path, definition }) => toTarget(path, definition)),
    formerCallers: callers,
    omitted: all.length - kept.length,
    isCut: comparison.faults.size > 0 || candidates.length > MAX_CANDIDATES,
  };
}

/** The members of a removed type are not listed separately. */
function removedFrom(comparison: Comparison, change: FileChange) {
  const { path, oldPath, before, after, language, file } = change;
  if (!before || (file.status !== "deleted" && !after)) return [];
  // A syntax error can hide definitions from the parser.
  const text = after?.issue ? comparison.now.text(path) : "";
  const gone = change.definitions
    .flatMap(({ aspects, definition }) => (aspects.has("gone") ? definition : []))
    .filter(
      ({ name, qualified, kind }) =>
        !["extension", "namespace"].includes(kind) &&
        !qualified.includes("{") &&
        !text.includes(name),
    );
  const names = new Set(gone.map(({ qualified }) => qualified));
  return gone
    .filter((definition) => !names.has(scopeOf(definition)))
    .map((definition) => {
      const head = OWN + before.outline.definitions.indexOf(definition);
      const aliases = before.outline.exports
        .filter(([, chain]) => chain[0] === head)
        .map(([name]) => (/^(default|=)$/.test(name) ? moduleWordOf(language, oldPath) : name));
      return { path: oldPath, definition, words: [definition.name, ...aliases] };
    });
}

export interface FormerCaller {
  /** `path` and `line` are on the new side, unless the use is `gone`. */
  path: string;
  line: number;
  symbol?: string;
  edgeType: UseKind;
  via: Via;
  confidence: number;
  /** Whether the use is still written, and whether it then leads anywhere. */
  use: "dangling" | "redirected" | "gone";
  /** What a redirected use leads to, if that is in the repository. */
  leadsTo?: string;
  causedBy: number[];
}

const URGENCY = ["dangling", "redirected", "gone"];

/** The uses in the old versions of `candidates` that led to one of `ids` or to its members, those that dangle first. */
function formerCallers(
  comparison: Comparison,
  candidates: string[],
  ids: string[],
): FormerCaller[] {
  const snapshotOf = (side: Side, likely: string[]) =>
    new Snapshot({
      ...comparison.filesOf(side),
      // Only the files that hold a name are parsed for it.
      unindexed: [],
      defining: (name) => likely.filter((path) => comparison.read(side, path).text?.includes(name)),
    });
  const old = snapshotOf("old", candidates);
  const now = snapshotOf("new", [...candidates, ...comparison.ownFiles.map(({ path }) => path)]);
  const indexOf = (id: string) => ids.findIndex((each) => `${id}.`.startsWith(`${each}.`));
  const names = new Set(ids.map((id) => id.split(/[#.]/).at(-1)));

  const found = candidates.flatMap((oldPath) => {
    const { uses = [], outline } = old.facts(oldPath) ?? {};
    const file = comparison.ownFiles.find(({ path }) => comparison.oldPathOf(path) === oldPath);
    return uses.flatMap((use) => {
      const steps = use[2].map((step) => nameOf(outline, step));
      // An import may give it another name.
      if (steps[0]?.[0] !== MODULE && !steps.some((step) => names.has(step))) return [];
      const from = outline?.definitions[use[1]]?.qualified;
      return linksOf(old, oldPath, use).flatMap((link): FormerCaller[] => {
        const index = indexOf(symbolId(link.path, link.symbol ?? ""));
        const isInside = from !== undefined && indexOf(symbolId(oldPath, from)) === index;
        if (index < 0 || isInside) return [];
        const caller = {
          path: oldPath,
          line: use[3][0] ?? 1,
          ...(from && { symbol: from }),
          edgeType: link.type,
          via: link.via,
          confidence: CONFIDENCE[link.via],
          causedBy: [index],
        };
        const name = steps.at(-1) ?? "";
        const line = lineNow(comparison, file, use, from, name);
        if (line === undefined) return [{ ...caller, use: "gone" }];
        const path = file?.path ?? oldPath;
        const facts = now.facts(path);
        const newUse = facts?.uses.find(
          ([, , chain, lines]) =>
            lines.includes(line) && nameOf(facts.outline, chain.at(-1)) === name,
        );
        const [target] = newUse ? linksOf(now, path, newUse) : [];
        // It may now come from outside the repository.
        const head = newUse?.[2][0] ?? "";
        const isOutside = /^<[^.]/.test(head) && head !== use[2][0];
        const state = target || isOutside ? "redirected" : "dangling";
        const leadsTo = target?.symbol && symbolId(target.path, target.symbol);
        return [{ ...caller, path, line, use: state, ...(leadsTo && { leadsTo }) }];
      });
    });
  });
  // An import adds nothing to the uses below it, unless it alone is left.
  const keyOf = ({ path, causedBy, use }: FormerCaller) => `${path} ${causedBy} ${use}`;
  const used = new Set(found.filter(({ edgeType }) => edgeType !== "imports").map(keyOf));
  const kept = found.filter((each) => each.edgeType !== "imports" || !used.has(keyOf(each)));
  return uniqueBy(kept, (each) => `${keyOf(each)} ${each.symbol}`).sort(
    (a, b) => URGENCY.indexOf(a.use) - URGENCY.indexOf(b.use),
  );
}

const nameOf = (outline: Outline | undefined, step = "") =>
  ownDefinition(outline, step)?.name ?? step;

/** The symbols that one use leads to. `codeLinks` adds the file's overrides, which have other lines. */
function linksOf(side: Snapshot, path: string, use: Use): Link[] {
  const file = side.project.file(path);
  const links = file ? codeLinks(side, file, [use]) : [];
  return links.filter(({ symbol, lines }) => symbol && lines === use[3]);
}

/** Where a use is still written. The text decides, since the facts drop a name that nothing binds. */
function lineNow(
  comparison: Comparison,
  file: ChangedFile | undefined,
  [, , , lines]: Use,
  from: string | undefined,
  name: string,
): number | undefined {
  if (!file) return lines[0];
  if (file.status === "deleted") return undefined;
  const edits = file.hunks.flatMap((hunk) => hunk.lines).filter(({ kind }) => kind !== "context");
  const removed = edits.filter(({ kind }) => kind === "removed");
  const added = edits.filter(({ kind }) => kind === "added");
  const kept = lines.find((line) => !removed.some(({ oldLine }) => oldLine === line));
  if (kept !== undefined) {
    const shift = added.filter(({ oldLine }) => oldLine <= kept).length;
    return kept + shift - removed.filter(({ oldLine }) => oldLine < kept).length;
  }
  const { definitions = [] } = comparison.now.facts(file.path)?.outline ?? {};
  const holderAt = (line: number) =>
    definitions.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
  return added.find(
    ({ text, newLine }) =>
      text
        .replace(/(^|\s)(\/\/|#\s).*/, "")
        .split(/[^\p{L}\p{N}_$#]+/u)
        .includes(name) && holderAt(newLine)?.qualified === from,
  )?.newLine;
}
