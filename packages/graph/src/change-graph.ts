import { setImmediate } from "node:timers/promises";
import {
  type GraphFinding,
  listSome,
  type Reach,
  type RelatedCode,
  type Unchecked,
} from "@codelens/findings";
import { takeInTurn } from "@codelens/findings/lists";
import type { Cache, Change } from "@codelens/git";
import type { ApiChange } from "./api/describe.js";
import { apiChange, apiChanges } from "./checks/api-change.js";
import { CHECKS, runChecks } from "./checks/index.js";
import { leftoversAsContext } from "./checks/leftover-names/context.js";
import { groupLeftovers } from "./checks/leftover-names/group.js";
import type { BrokenReference } from "./checks/references/describe.js";
import { type Check, openComparison } from "./compare/comparison.js";
import { ParseCache } from "./compare/parse-cache.js";
import { languageOf } from "./languages/languages.js";
import { pool } from "./parse/pool.js";
import { measureReach } from "./reach.js";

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
  /** Finishes writing to the cache. The parser's threads stop when idle, and do not keep a program running. */
  close(): Promise<void>;
}

export interface ChangeGraphOptions {
  /** Whether to find the code that a model should see too. Default: true. */
  context?: boolean;
  /** Whether to count the users of the changed code, for the risk score. `context` needs it. Default: true. */
  reach?: boolean;
  /** The files that no grouped finding should list. */
  isIgnored?(path: string): boolean;
  /** Keeps what was parsed for later reviews. */
  cache?: Cache;
  /** Called when the changed files have been read, and the parser's thread takes over. */
  onParse?(): void;
  signal?: AbortSignal;
}

/** It needs no index: git searches the tree for the changed names, and only the hits are parsed. */
export async function openChangeGraph(
  change: Change,
  options: ChangeGraphOptions = {},
): Promise<ChangeGraph> {
  const { query, close } = compare(change, options);
  const warnings: string[] = [];
  const { context = true, reach = true } = options;
  const measuring = query((comparison) =>
    context || reach ? measureReach(comparison, context) : undefined,
  ).catch(
    (error: Error) =>
      void warnings.push(`The users of the changed code were not counted: ${error.message}`),
  );
  const tracing = query((comparison) => (context ? leftoversAsContext(comparison) : [])).catch(
    // The check that makes the same search reports the gap.
    () => [],
  );
  // Counting users searches for most of the names that the checks need, and git can work while they run.
  const searching = query(() => {}).then(
    () => setImmediate(),
    () => {},
  );
  const [outcome, measured, leftovers] = await Promise.all([
    searching.then(() => runChecks(query, CHECKS, change)),
    measuring,
    tracing,
  ]);
  if (options.signal?.aborted) await close();
  options.signal?.throwIfAborted();
  return {
    ...outcome,
    findings: groupLeftovers(outcome.findings, options.isIgnored),
    reach: measured?.reach,
    related: takeInTurn([leftovers, measured?.related ?? []]),
    warnings,
    async parses(path, text) {
      if (!languageOf(path)) return undefined;
      const { issue } = await pool.parse({ path, text, isSyntaxCheck: true });
      return issue === undefined || (issue === "syntax-error" ? false : undefined);
    },
    close,
  };
}

/** Only the uses that a change breaks. */
export async function findBrokenReferences(change: Change, options: { signal?: AbortSignal } = {}) {
  const checks = CHECKS.filter(({ rule }) => rule === "broken-reference");
  const { findings, warnings } = await findOnly(checks, change, options);
  return {
    references: findings.map(({ rule, severity, ...rest }): BrokenReference => rest),
    warnings,
  };
}

/** Only the exports that a change removes or narrows, with the release that this calls for. */
export async function findApiChanges(change: Change, options: { signal?: AbortSignal } = {}) {
  const { findings, warnings } = await findOnly(
    [{ ...apiChange, run: apiChanges }],
    change,
    options,
  );
  return { changes: findings.map(({ rule, ...rest }): ApiChange => rest), warnings };
}

async function findOnly<T extends { file: string }>(
  checks: readonly Check<T>[],
  change: Change,
  options: ChangeGraphOptions,
) {
  const { query, close } = compare(change, options);
  const { findings, gaps, unchecked } = await runChecks(query, checks, change).finally(close);
  options.signal?.throwIfAborted();
  const describe = ({ files, reason }: Unchecked) => `${reason} Not checked: ${listSome(files)}.`;
  // A whole review reports these itself.
  const failures = change.files.flatMap(({ path, failure }) =>
    failure ? `${path} was not checked, as ${failure}.` : [],
  );
  return { findings, warnings: [...failures, ...[...gaps, ...unchecked].map(describe)] };
}

function compare(change: Change, { cache, ...options }: ChangeGraphOptions) {
  // The files have yet to be read, and the first parse takes several times as long as later ones.
  const first = change.files.find(({ path, hunks }) => hunks.length > 0 && languageOf(path));
  const sample = first?.hunks[0]?.lines.slice(0, 20).map(({ text }) => text);
  if (first && sample) pool.warmUp(first.path, sample.join("\n").slice(0, 1000));
  const parser = new ParseCache(cache);
  const close = async () => void (await Promise.all([...parser.writes, change.tree?.saved()]));
  return { query: openComparison(change, parser, options), close };
}
