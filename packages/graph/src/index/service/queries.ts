import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Change, InputError } from "@codelens/git";
import { whyWithheld } from "@codelens/git/files";
import { vendoredIn } from "@codelens/git/paths";
import { openComparison, openStore } from "../../compare/comparison.js";
import { ParseCache } from "../../compare/parse-cache.js";
import { isLeftOut } from "../../facts/file-kinds.js";
import { catchUp, type WaitOptions } from "../build/freshness.js";
import type { Indexer } from "../build/indexer.js";
import { readChanges } from "../queries/diff/changes.js";
import { type DiffInput, diff, limitsOf } from "../queries/diff/diff.js";
import { findRemovals } from "../queries/diff/removed.js";
import { type ExpandTarget, type Passage, parseHandle, readPassage } from "../queries/expand.js";
import { impact } from "../queries/impact/impact.js";
import { map } from "../queries/map.js";
import type { OverviewInput } from "../queries/overview.js";
import { path } from "../queries/path.js";
import { related } from "../queries/related.js";
import { explore } from "../queries/search/explore.js";
import { search } from "../queries/search/search.js";
import { findSymbols } from "../queries/targets.js";
import type { TourInput } from "../queries/tour.js";
import { relativePath, View } from "../queries/view.js";
import { findView } from "../store/views.js";
import type { Place } from "../worktree/scan.js";

/** The questions that an index answers. Each but `expand` first reads the files that changed. */
export function queriesOf(indexer: Indexer) {
  const { place } = indexer;
  const run = queryRunner(indexer);
  const fresh =
    <Input, Result extends object>(query: (view: View, input: Input) => Result) =>
    (input: Input, options?: WaitOptions) =>
      run((view) => query(view, input), options);

  async function passageOf(
    { path: typed, handle }: ExpandTarget,
    options?: WaitOptions,
  ): Promise<Passage> {
    const name = (handle || typed || "").trim();
    if (!name) throw InputError.usage("Give a path or a handle.");
    const named = parseHandle(name);
    if (named) return named;
    const path = relativePath(place.root, name);
    if (!name.includes("#") || existsSync(join(place.root, path))) return { path };
    // With no budget, since a stale index would give the wrong lines.
    const { all } = await run((view) => ({ all: findSymbols(view, name) }), {
      ...options,
      budgetMs: undefined,
    });
    const [symbol] = all;
    if (!symbol)
      throw InputError.usage(`${name} is no file and no indexed symbol. Search for it first.`);
    const [startLine, endLine] = symbol.lines?.split("-").map(Number) ?? [];
    return { path: symbol.path, startLine, endLine };
  }

  return {
    /** The files whose text is indexed. */
    files: (options?: WaitOptions) =>
      run(
        ({ files }) => ({ paths: [...files].flatMap(([path, { blob }]) => (blob ? path : [])) }),
        options,
      ),
    search: fresh(search),
    explore: fresh(explore),
    related: fresh(related),
    impact: fresh(impact),
    map: fresh(map),
    path: fresh(path),
    // These two load a graph library that nothing else needs.
    overview: async (input: OverviewInput = {}, options?: WaitOptions) =>
      fresh((await import("../queries/overview.js")).overview)(input, options),
    tour: async (input: TourInput = {}, options?: WaitOptions) =>
      fresh((await import("../queries/tour.js")).tour)(input, options),

    async diff(input: DiffInput = {}, options?: WaitOptions) {
      if (!place.isRepository)
        throw InputError.usage(
          `${place.root} is not a git repository, so there is no commit to compare with.`,
        );
      const base = input.base?.trim() || "HEAD";
      const hasNoCommit = base === "HEAD" && !(await indexer.scan()).head;
      const changes = await readChanges(
        place.root,
        hasNoCommit ? undefined : base,
        options?.signal,
      );
      const limits = limitsOf(input);
      const { change } = changes;
      const signal = options?.signal;
      const { files, withheld } = await indexer.scan();
      const changed = new Map(change.files.map((file) => [file.oldPath ?? file.path, file]));
      const isVendored = await vendoredIn(change, [...changed.keys()]);
      // The scan does not know the files that are gone.
      const isShown = (path: string) => {
        const file = changed.get(path);
        if (!file || withheld.has(path)) return files.has(path);
        return !whyWithheld(file) && !isLeftOut(path) && !isVendored(path) && !place.exclude(path);
      };
      const shown = asShown(change, place, isShown, limits.maxFiles);
      const query = openComparison(shown, openStore(shown, new ParseCache(), signal), {});
      const removals = await query((comparison) => findRemovals(comparison, limits.maxTargets));
      removals.isCut ||= shown.elsewhere.some(({ deletions }) => deletions > 0);
      return run((view, pending) => diff(view, changes, removals, limits, pending), options);
    },

    async expand(target: ExpandTarget, options?: WaitOptions) {
      const passage = await passageOf(target, options);
      const {
        startLine = passage.startLine,
        endLine = target.startLine === undefined ? passage.endLine : undefined,
      } = target;
      return readPassage(place, { path: passage.path, startLine, endLine }, target.budget);
    },
  };
}

/** The change with only the files that may be named, and without their secrets. */
function asShown(
  change: Change,
  { redact }: Place,
  isShown: (path: string) => boolean,
  maxFiles: number,
) {
  const { tree } = change;
  const files = change.files
    .filter(({ path, oldPath = path }) => isShown(oldPath))
    .sort((a, b) => Number(b.deletions > 0) - Number(a.deletions > 0));
  return {
    ...change,
    files: files.slice(0, maxFiles),
    elsewhere: files.slice(maxFiles),
    tree: tree && { ...tree, list: async (signal) => (await tree.list(signal)).filter(isShown) },
    async read(side, paths, signal) {
      const contents = await change.read(side, paths, signal);
      for (const [path, content] of contents)
        if ("text" in content) contents.set(path, { text: redact(content.text, path) });
      return contents;
    },
  } satisfies Change;
}

export interface Freshness {
  indexId: string;
  freshness: "fresh" | "partial";
  /** How many files may have changed and are not read yet. Items from them have `stale: true`. */
  pendingFiles?: number;
}

type RunQuery = <T extends object>(
  query: (view: View, pending: ReadonlySet<string>) => T,
  options?: WaitOptions,
) => Promise<T & Freshness>;

/** Runs queries on the files as they are now. */
function queryRunner(indexer: Indexer): RunQuery {
  let last: View | undefined;
  const run: RunQuery = async (query, options = {}) => {
    const { scan, pending: paths } = await catchUp(indexer, options);
    const pending = new Set(paths);
    const database = indexer.fileOf(scan).current();
    const result = database.read(() => {
      const row = findView(database, scan.view.name);
      if (!row) return undefined;
      if (
        last?.database !== database ||
        last.row.id !== row.id ||
        last.row.revision !== row.revision
      )
        last = new View(database, row, indexer.place.redact);
      return query(last, pending);
    });
    // Another process dropped the view in between.
    if (!result) return run(query, options);
    if (pending.size === 0) return { indexId: scan.view.name, ...result, freshness: "fresh" };
    markStale(result, pending);
    return { indexId: scan.view.name, ...result, freshness: "partial", pendingFiles: pending.size };
  };
  return (query, options) => indexer.recovering(() => run(query, options));
}

function markStale(value: unknown, pending: ReadonlySet<string>): void {
  if (!value || typeof value !== "object") return;
  const item = value as { path?: string; stale?: true };
  for (const inner of Object.values(item)) markStale(inner, pending);
  if (item.path !== undefined && pending.has(item.path)) item.stale = true;
}
