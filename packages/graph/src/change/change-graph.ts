import type { Change } from "@codelens/git";
import { whyWithheld } from "@codelens/git/files";
import { compareApi } from "../api/compare-api.js";
import { findBreaks } from "../breaks/find-breaks.js";
import { languageOf } from "../languages/languages.js";
import { ParsePool } from "../parse/pool.js";
import { changedCode } from "../reach/changed-definitions.js";
import { describeUntested } from "../reach/describe-untested.js";
import { measureReach, type Reach } from "../reach/measure-reach.js";
import type { RelatedCode } from "../reach/related-code.js";
import { Coverage, type Unchecked } from "./coverage.js";
import type { GraphFinding } from "./graph-finding.js";
import { ownChange } from "./own-change.js";
import { Sides } from "./sides.js";

const SMALL_CHANGE = 20;

/** What the code graph knows of a change. It is the `graph` option of a review. */
export interface ChangeGraph {
  findings: GraphFinding[];
  reach?: Reach;
  related: RelatedCode[];
  /** What its checks do not cover. */
  unchecked: Unchecked[];
  /** Where a check could not finish. */
  gaps: Unchecked[];
  /** Where `reach` and `related` fall short. */
  warnings: string[];
  /** `undefined` for a language that has no parser. */
  parses(path: string, text: string): Promise<boolean | undefined>;
  /** Stops the parser's threads. They do not keep a program running. */
  close(): Promise<void>;
}

export interface ChangeGraphOptions {
  /** Whether to find the code that a model should see too. Default: true. */
  context?: boolean;
  /** The files that no grouped finding should list. */
  isIgnored?(path: string): boolean;
  signal?: AbortSignal;
}

/** It needs no index: git searches the tree for the changed names, and only the hits are parsed. */
export async function openChangeGraph(
  whole: Change,
  { context = true, isIgnored, signal }: ChangeGraphOptions = {},
): Promise<ChangeGraph> {
  const change = await ownChange(whole);
  const pool = new ParsePool();
  pool.warmUp(change.tree ? change.files.map(({ path }) => path) : []);
  const sides = new Sides(change, pool, signal);
  const coverage = {
    breaks: new Coverage("broken-reference"),
    api: new Coverage("api-change"),
    tests: new Coverage("untested-change"),
  };
  coverage.breaks.skips(
    whole.files
      .filter((file) => file.status !== "added" && languageOf(file.path) && whyWithheld(file))
      .map(({ path }) => path),
    "The file is private or encrypted, so its definitions are not read.",
  );
  // A partial clone may lack the files to search. That is a gap, and the rest of a review goes on.
  const attempt = <T>(own: Coverage, work: Promise<T>) =>
    work.catch(async (error: Error) => {
      if (signal?.aborted) await pool.close();
      signal?.throwIfAborted();
      own.stops(
        change.files.flatMap(({ path }) => (languageOf(path) ? path : [])),
        error.message,
      );
      return undefined;
    });
  const compare = async () => ({
    breaks: await attempt(coverage.breaks, findBreaks(change, sides, coverage.breaks, signal)),
    api: await attempt(coverage.api, compareApi(change, sides, coverage.api, signal)),
  });

  const { tree, files } = change;
  const parseNewSide = () => changedCode(change, sides);
  // With the new side parsed first, git searches for its names while the old side is parsed.
  // A large change compares first, so that breaks have the first claim on what may be parsed.
  const early =
    tree && files.length <= SMALL_CHANGE
      ? readAhead(change, sides, signal).then(parseNewSide)
      : undefined;
  const comparing = early?.then(compare, compare) ?? compare();
  const measuring =
    tree &&
    (early ?? comparing.then(parseNewSide)).then((code) =>
      measureReach({ change, pool, signal }, tree, sides, code, context),
    );
  const [{ breaks, api }, measured] = await Promise.all([
    comparing,
    measuring && attempt(coverage.tests, measuring),
  ]);
  coverage.tests.skips(
    measured?.unsearched ?? [],
    "This advice is given only for the most changed definitions of a large change.",
  );
  return {
    findings: [
      ...(breaks ?? []).map(
        (each): GraphFinding => ({ ...each, rule: "broken-reference", severity: "high" }),
      ),
      ...(api ?? []).map(
        ({ bump, isBumped, symbols, ...words }): GraphFinding => ({
          ...words,
          rule: "api-change",
          severity: isBumped ? "low" : "medium",
          subject: symbols.toSorted().join(" "),
        }),
      ),
      ...describeUntested(measured?.untested?.filter(({ file }) => !isIgnored?.(file)) ?? []),
    ],
    reach: measured?.reach,
    related: measured?.related ?? [],
    unchecked: Object.values(coverage).flatMap(({ unchecked }) => unchecked),
    gaps: Object.values(coverage).flatMap(({ gaps }) => gaps),
    warnings: measured?.warnings ?? [],
    async parses(path, text) {
      if (!languageOf(path)) return undefined;
      const { issue } = await pool.parse({ path, text });
      return issue === undefined || (issue === "syntax-error" ? false : undefined);
    },
    close: () => pool.close(),
  };
}

/** Git is idle while the parser starts. Errors are ignored here: the later read reports them. */
async function readAhead({ files, tree }: Change, sides: Sides, signal?: AbortSignal) {
  const code = files.filter(
    ({ path, kind, status }) => kind === "text" && status !== "deleted" && languageOf(path),
  );
  if (code.length === 0) return;
  await Promise.allSettled([
    tree?.list(signal),
    sides.settle(() => code.map(({ path }) => [sides.text("old", path), sides.text("new", path)])),
  ]);
}

export async function findBrokenReferences(
  change: Change,
  { signal }: { signal?: AbortSignal } = {},
) {
  const pool = new ParsePool();
  try {
    const coverage = new Coverage("broken-reference");
    const references = await findBreaks(change, new Sides(change, pool, signal), coverage, signal);
    return { references, warnings: coverage.warnings };
  } finally {
    await pool.close();
  }
}
