import { count, listSome } from "@codelens/findings";
import { type ChangedFile, InputError } from "@codelens/git";
import { whyWithheld } from "@codelens/git/files";
import type { AnalyzerReport } from "../../input/analyzer-report.js";
import type { ReviewInput } from "../../input/read-input.js";
import type { FileStatus } from "../../input/triage.js";
import type { DroppedFinding, Gap } from "../result.js";
import { resultChecker } from "./check-result.js";
import { ruleName } from "./describe-result.js";
import { matchPaths, type PathMatch, treeOf } from "./match-paths.js";
import { oneLine } from "./read/one-line.js";
import { readReport } from "./read/read-report.js";
import type { Run } from "./read/run.js";
import { type Kept, MAX_RELATED } from "./to-findings.js";

const MAX_KEPT = 5000;
const MAX_LISTED_DROPS = 100;
const MAX_RUNS = 200;

export interface AnalyzerOptions {
  analyzerReports?: readonly AnalyzerReport[];
  onProgress?(progress: { stage: "analyzer"; name: string; results: number; kept: number }): void;
}

interface Selection {
  /** For each changed file that has results at all, those that concern the change. */
  kept: Map<string, Kept[]>;
  keptCount: number;
  /** `file` is set where it is a changed one. */
  dropped: (DroppedFinding & { file?: string })[];
  /** The binary files that an analyzer examined. */
  files: Map<string, FileStatus>;
  /** By the file that an analyzer failed on. */
  gaps: Map<string, Gap>;
  warnings: string[];
  input: ReviewInput;
  changed: Map<string, { file: ChangedFile; check: ReturnType<typeof resultChecker> }>;
}

/** For one report: how many results were dropped, and the files that changed after it. */
interface Tally {
  listed: number;
  unlisted: number;
  outdated: Set<string>;
}

/** Reads the reports, and sorts their results into those to keep, to drop and to pass over. */
export async function selectResults(
  input: ReviewInput,
  { analyzerReports = [], onProgress }: AnalyzerOptions,
): Promise<Selection> {
  const { change, sources, redact, isIgnored } = input;
  const present = change.files.filter(({ status }) => status !== "deleted");
  // Git lists a file until its deletion is staged.
  const gone = new Set(
    change.files.map(({ status, path, oldPath }) =>
      status === "deleted" ? path : status === "renamed" && oldPath,
    ),
  );
  const listed = ((await change.tree?.list()) ?? []).filter((path) => !gone.has(path));
  const tree = treeOf([...listed, ...present.map(({ path }) => path)], change.root);
  const selection: Selection = {
    kept: new Map(),
    keptCount: 0,
    dropped: [],
    files: new Map(),
    gaps: new Map(),
    warnings: [],
    input,
    changed: new Map(
      present
        .filter(({ path }) => !isIgnored(path))
        .map((file) => [file.path, { file, check: resultChecker(file, sources.get(file.path)) }]),
    ),
  };
  const { warnings } = selection;

  for (const report of analyzerReports) {
    const runs = readReport(report, redact);
    if (runs.length > MAX_RUNS)
      throw new InputError(
        "too-large",
        `The analyzer report ${report.name} has more runs than the limit of ${MAX_RUNS}. Split it.`,
      );
    const keptBefore = selection.keptCount;
    const tally: Tally = { listed: 0, unlisted: 0, outdated: new Set() };
    for (const run of runs) {
      const paths = [...run.results, ...run.errors].flatMap(({ path }) => path ?? []);
      const match = matchPaths([...paths, ...run.examined], tree, report.folder);
      warnings.push(...warnOfPaths(report, paths, match, input));
      selectFromRun(run, report, match, tally, selection);
      recordErrors(run, report, match, selection);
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
    const kept = selection.keptCount - keptBefore;
    onProgress?.({ stage: "analyzer", name: report.name, results, kept });
  }
  return selection;
}

function selectFromRun(
  { tool, results }: Run,
  { name, outdated }: AnalyzerReport,
  match: PathMatch,
  tally: Tally,
  selection: Selection,
): void {
  const { change, redact } = selection.input;
  const savedLater = new Set(outdated);
  for (const result of results) {
    // The message is left out, since no code is at hand to tell whether it quotes a secret.
    const drop = (problem: string, file?: string) => {
      if (tally.listed === MAX_LISTED_DROPS) return void tally.unlisted++;
      tally.listed++;
      const title = `${ruleName(tool, result, redact)} in ${name}`;
      selection.dropped.push({ title, reason: oneLine(problem, redact, 500), file });
    };
    const path = result.path && match.resolve(result.path);
    if (!result.path) drop("it names no file");
    // A patch does not tell which other files there are.
    else if (!path && change.tree) drop(`${result.path} is not a file of the reviewed version`);
    const changed = path && selection.changed.get(path);
    if (!path || !changed) continue;

    const kept = selection.kept.get(path) ?? [];
    selection.kept.set(path, kept);
    if (savedLater.has(path)) tally.outdated.add(path);
    const checked = changed.check(result);
    if (!checked) continue;
    if ("problem" in checked) {
      drop(checked.problem, path);
      continue;
    }
    if (++selection.keptCount > MAX_KEPT)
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
  { resolve, assumed, ambiguous }: PathMatch,
  { change, redact }: ReviewInput,
): string[] {
  const settle = "Save the report in the folder where the analyzer ran";
  if (ambiguous)
    return [
      `The paths in ${name} fit ${listSome(ambiguous)} alike, so its results were not used. ${settle}.`,
    ];
  if (paths[0] !== undefined && !paths.some(resolve)) {
    const [whole, advice] = change.tree
      ? ["repository", "Check that it is this repository's report"]
      : ["change", "That is as it should be only if the analyzer found nothing in those files"];
    return [
      `No path in ${name}, such as ${oneLine(paths[0], redact)}, is a file of this ${whole}. ${advice}.`,
    ];
  }
  return assumed
    ? [`The paths in ${name} were read as lying in ${assumed}. ${settle} to confirm that.`]
    : [];
}

function recordErrors(
  { tool, errors, examined }: Run,
  { name }: AnalyzerReport,
  { resolve }: PathMatch,
  { input: { sources, redact }, changed, files, gaps, warnings }: Selection,
): void {
  const clean = (text: string) => oneLine(text, redact).replace(/\.$/, "");
  const fileAt = (path: string) => changed.get(resolve(path) ?? "")?.file;
  for (const file of examined.map(fileAt)) {
    if (file?.kind === "binary" && !files.has(file.path))
      files.set(file.path, { review: "static", reason: `examined by ${clean(tool)}` });
  }
  for (const { path, message } of errors) {
    const file = path && fileAt(path);
    if (!file || gaps.has(file.path)) continue;
    // A parser's complaint may quote any line.
    const mayQuoteSecret = whyWithheld(file) || sources.get(file.path)?.secrets.length;
    const reason = `${clean(tool)} could not examine it${mayQuoteSecret || !message ? "" : `: ${clean(message)}`}.`;
    gaps.set(file.path, { cause: "analyzer", reason, files: [file.path] });
  }
  const general = errors.find(({ path }) => path === undefined);
  if (general)
    warnings.push(
      `${name} says that ${clean(tool)} met an error, so results may be missing: ${clean(general.message)}.`,
    );
}
