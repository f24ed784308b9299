import { count, listSome } from "@codelens/findings";
import { type ChangedFile, InputError } from "@codelens/git";
import { whyWithheld } from "@codelens/git/files";
import type { AnalyzerReport } from "../../input/analyzer-report.js";
import { pathMatcher } from "../../input/globs.js";
import type { Prepared } from "../../input/read-input.js";
import type { Verdict } from "../../input/triage.js";
import type { ReviewOptions } from "../../options.js";
import type { DroppedFinding } from "../../report/report.js";
import { resultChecker } from "./check-result.js";
import { ruleName } from "./describe-result.js";
import { matchPaths, type PathMatch, type Tree, treeOf } from "./match-paths.js";
import { oneLine } from "./read/one-line.js";
import { readReport } from "./read/read-report.js";
import type { Run } from "./read/run.js";
import { type Kept, MAX_RELATED } from "./to-findings.js";

const MAX_KEPT = 5000;
const MAX_LISTED_DROPS = 100;
const MAX_RUNS = 200;

export interface Sorted {
  /** For each changed file that has results at all, those that concern the change. */
  kept: Map<string, Kept[]>;
  /** `file` is set where it is a changed one. */
  dropped: (DroppedFinding & { file?: string })[];
  /** For the files that an analyzer failed on, and the binary ones that it examined. */
  verdicts: Map<string, Verdict>;
}

interface Sorting extends Sorted {
  prepared: Prepared;
  tree: Tree;
  changed: Map<string, { file: ChangedFile; check: ReturnType<typeof resultChecker> }>;
  keptCount: number;
}

/** For one report: how many results were dropped, and the files that changed after it. */
interface Tally {
  listed: number;
  unlisted: number;
  outdated: Set<string>;
}

/** Reads the reports, and sorts their results into those to keep, to drop and to pass over. */
export async function sortResults(
  prepared: Prepared,
  { analyzerReports = [], settings, onProgress }: ReviewOptions,
): Promise<Sorted> {
  const { change, sources, warnings } = prepared;
  const present = change.files.filter(({ status }) => status !== "deleted");
  // Git lists a file until its deletion is staged.
  const gone = new Set(
    change.files.map(({ status, path, oldPath }) =>
      status === "deleted" ? path : status === "renamed" && oldPath,
    ),
  );
  const listed = ((await change.tree?.list()) ?? []).filter((path) => !gone.has(path));
  const isIgnored = pathMatcher(settings?.ignore ?? []);
  const sorting: Sorting = {
    prepared,
    tree: treeOf([...listed, ...present.map(({ path }) => path)], change.root),
    changed: new Map(
      present
        .filter(({ path }) => !isIgnored(path))
        .map((file) => [
          file.path,
          { file, check: resultChecker(file, sources.byPath.get(file.path)) },
        ]),
    ),
    kept: new Map(),
    keptCount: 0,
    dropped: [],
    verdicts: new Map(),
  };

  for (const report of analyzerReports) {
    const runs = readReport(report, sources.redact);
    if (runs.length > MAX_RUNS)
      throw new InputError(
        "too-large",
        `The analyzer report ${report.name} has more runs than the limit of ${MAX_RUNS}. Split it.`,
      );
    const keptBefore = sorting.keptCount;
    const tally: Tally = { listed: 0, unlisted: 0, outdated: new Set() };
    for (const run of runs) {
      const paths = [...run.results, ...run.faults].flatMap(({ path }) => path ?? []);
      const match = matchPaths([...paths, ...run.examined], sorting.tree, report.folder);
      warnings.push(...warnOfPaths(report, paths, match, prepared));
      sortRun(run, report, match, tally, sorting);
      noteFaults(run, report, match, sorting);
    }
    if (tally.unlisted > 0)
      warnings.push(
        `${count(tally.listed + tally.unlisted, "result")} of ${report.name} failed the check against the code. Only the first ${tally.listed} are listed.`,
      );
    if (tally.outdated.size > 0)
      warnings.push(
        `${report.name} is older than ${listSome([...tally.outdated])}, so its lines there may be off, and its fixes were left out. Run the analyzer again.`,
      );
    const results = runs.reduce((sum, run) => sum + run.results.length, 0);
    onProgress?.({
      stage: "analyzer",
      name: report.name,
      results,
      kept: sorting.keptCount - keptBefore,
    });
  }
  return sorting;
}

function sortRun(
  { tool, results }: Run,
  { name, outdated }: AnalyzerReport,
  match: PathMatch,
  tally: Tally,
  sorting: Sorting,
): void {
  const { change, sources } = sorting.prepared;
  const savedLater = new Set(outdated);
  for (const result of results) {
    // The message is left out, since no code is at hand to tell whether it quotes a secret.
    const drop = (problem: string, file?: string) => {
      if (tally.listed === MAX_LISTED_DROPS) return void tally.unlisted++;
      tally.listed++;
      const title = `${ruleName(tool, result, sources.redact)} in ${name}`;
      sorting.dropped.push({ title, reason: oneLine(problem, sources.redact, 500), file });
    };
    const path = result.path && match.resolve(result.path);
    if (!result.path) drop("it names no file");
    // A patch does not tell which other files there are.
    else if (!path && change.tree) drop(`${result.path} is not a file of the reviewed version`);
    const changed = path && sorting.changed.get(path);
    if (!path || !changed) continue;

    const kept = sorting.kept.get(path) ?? [];
    sorting.kept.set(path, kept);
    if (savedLater.has(path)) tally.outdated.add(path);
    const checked = changed.check(result);
    if (!checked) continue;
    if ("problem" in checked) {
      drop(checked.problem, path);
      continue;
    }
    if (++sorting.keptCount > MAX_KEPT)
      throw new InputError(
        "too-large",
        `With ${name}, the analyzers' results in the change pass the limit of ${MAX_KEPT.toLocaleString("en-US")}. Turn off the noisiest rules, or review fewer paths.`,
      );
    const related = result.related
      .slice(0, MAX_RELATED)
      .map((place) => ({ ...place, path: place.path && match.resolve(place.path) }));
    const fix = savedLater.has(path) ? undefined : result.fix;
    kept.push({ tool, result: { ...result, related, fix }, ...checked });
  }
}

function warnOfPaths(
  { name }: AnalyzerReport,
  paths: string[],
  { resolve, assumed, rivals }: PathMatch,
  { change, sources }: Prepared,
): string[] {
  const settle = "Save the report in the folder where the analyzer ran";
  if (rivals)
    return [
      `The paths in ${name} fit ${listSome(rivals)} alike, so its results were not used. ${settle}.`,
    ];
  if (paths[0] !== undefined && !paths.some(resolve)) {
    const [whole, advice] = change.tree
      ? ["repository", "Check that it is this repository's report"]
      : ["change", "That is as it should be only if the analyzer found nothing in those files"];
    return [
      `No path in ${name}, such as ${oneLine(paths[0], sources.redact)}, is a file of this ${whole}. ${advice}.`,
    ];
  }
  return assumed
    ? [`The paths in ${name} were read as lying in ${assumed}. ${settle} to confirm that.`]
    : [];
}

function noteFaults(
  { tool, faults, examined }: Run,
  { name }: AnalyzerReport,
  { resolve }: PathMatch,
  { prepared: { sources, warnings }, changed, verdicts }: Sorting,
): void {
  const clean = (text: string) => oneLine(text, sources.redact).replace(/\.$/, "");
  const fileAt = (path: string) => changed.get(resolve(path) ?? "")?.file;
  for (const file of examined.map(fileAt)) {
    if (file?.kind === "binary" && !verdicts.has(file.path))
      verdicts.set(file.path, { review: "static", reason: `examined by ${clean(tool)}` });
  }
  for (const { path, message } of faults) {
    const file = path && fileAt(path);
    if (!file || verdicts.get(file.path)?.gap) continue;
    // A parser's complaint may quote any line.
    const mayQuoteSecret = whyWithheld(file) || sources.byPath.get(file.path)?.secrets.length;
    const reason = `${clean(tool)} could not examine it${mayQuoteSecret || !message ? "" : `: ${clean(message)}`}.`;
    verdicts.set(file.path, { review: "failed", reason, gap: "analyzer" });
  }
  const general = faults.find(({ path }) => path === undefined);
  if (general)
    warnings.push(
      `${name} says that ${clean(tool)} met an error, so results may be missing: ${clean(general.message)}.`,
    );
}
