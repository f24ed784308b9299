import type { Unchecked } from "@codelens/findings";
import type { Change } from "@codelens/git";
import { isEncrypted, textOf } from "@codelens/git/files";
import { vendoredIn } from "@codelens/git/paths";
import type { AnalyzerReport } from "./analyzer-report.js";
import { pathMatcher } from "./globs.js";
import { RepositoryFiles } from "./repository-files.js";
import { Redactor, type SourceFile } from "./source-file.js";
import { type FileStatus, triageByContent, triageByName } from "./triage.js";

/** What every reviewer reads. */
export interface ReviewInput extends Pick<Redactor, "redact" | "maskKnown"> {
  readonly change: Change;
  /** Every changed text file, excluded or not. */
  readonly sources: ReadonlyMap<string, SourceFile>;
  /** The files that a model should read. */
  readonly candidates: readonly SourceFile[];
  /** All the other changed files, and why. */
  readonly excluded: ReadonlyMap<string, FileStatus>;
  /** Opens any file, changed or not. */
  readonly files: RepositoryFiles;
  /** The changed files that no reviewer can read. */
  readonly unchecked: readonly Unchecked[];
  isIgnored(path: string): boolean;
}

interface InputOptions {
  settings?: { ignore?: readonly string[] };
  analyzerReports?: readonly AnalyzerReport[];
  untrusted?: boolean;
}

const REPORT_FILE: FileStatus = { review: "skipped", reason: "an analyzer's report" };
const SUBMODULE = "A submodule is a repository of its own. Run CodeLens inside it.";

/** Triages the changed files, and reads those that matter. */
export async function readInput(change: Change, options: InputOptions): Promise<ReviewInput> {
  const { settings, untrusted, analyzerReports = [] } = options;
  const paths = change.files.map(({ path }) => path);
  const isIgnored = pathMatcher(settings?.ignore ?? []);
  const rules = { isIgnored, isVendored: await vendoredIn(change, paths) };
  const excluded = new Map<string, FileStatus>();
  // A report that git does not ignore is part of the change, and quotes the secrets that it found.
  const reportPaths = new Set(analyzerReports.map(({ path }) => path));
  for (const file of change.files) {
    const status = reportPaths.has(file.path) ? REPORT_FILE : triageByName(file, rules);
    if (status) excluded.set(file.path, status);
  }

  // Not cancellable: it is quick, and a cancelled review still reports what the checks found.
  const wanted = paths.filter((path) => !excluded.has(path));
  const contents = await change.read("new", wanted);
  const redactor = new Redactor();
  const sources = new Map<string, SourceFile>();
  for (const file of change.files.filter((each) => each.kind === "text" && !isEncrypted(each))) {
    const source = redactor.open(file, textOf(contents.get(file.path)));
    const status = excluded.get(file.path) ?? triageByContent(source);
    if (status) excluded.set(file.path, status);
    sources.set(file.path, source);
  }

  const submodules = change.files.flatMap(({ path, kind }) =>
    kind === "submodule" && !isIgnored(path) ? path : [],
  );
  const attributesFrom = untrusted ? "old" : "new";
  return {
    change,
    sources,
    candidates: [...sources.values()].filter(({ file }) => !excluded.has(file.path)),
    excluded,
    files: new RepositoryFiles(change, redactor, sources, excluded, { isIgnored, attributesFrom }),
    unchecked:
      submodules.length > 0 ? [{ check: "all", files: submodules, reason: SUBMODULE }] : [],
    isIgnored,
    redact: redactor.redact,
    maskKnown: redactor.maskKnown,
  };
}
