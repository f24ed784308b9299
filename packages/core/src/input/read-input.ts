import type { Change } from "@codelens/git";
import { isEncrypted, vendoredIn } from "@codelens/git/files";
import type { PendingOptions } from "../options.js";
import type { Analyzed } from "../reviewers/analyzers/analyzer-reviewer.js";
import { pathMatcher } from "./globs.js";
import { RepositoryFiles } from "./repository-files.js";
import { type SourceFile, type Sources, toSources } from "./source-file.js";
import { triageByContent, triageByName, type Verdict } from "./triage.js";

export interface Prepared {
  change: Change;
  /** Every text file that the change leaves lines in or takes lines from, skipped or not. */
  sources: Sources;
  /** The files that a model should read. */
  candidates: SourceFile[];
  /** For all the other files. */
  verdicts: Map<string, Verdict>;
  /** The way to any file, changed or not. */
  files: RepositoryFiles;
  warnings: string[];
  /** Set where there are reports of other analyzers. */
  analyzed?: Analyzed;
}

const REPORT_FILE: Verdict = { review: "skipped", reason: "an analyzer's report" };

/** Triages the files, reads those that matter, and removes their secrets. */
export async function prepare(change: Change, options: PendingOptions): Promise<Prepared> {
  const { settings, untrusted, analyzerReports = [], onProgress } = options;
  onProgress?.({ stage: "check" });
  const isIgnored = pathMatcher(settings?.ignore ?? []);
  const isVendored = await vendoredIn(
    change,
    change.files.map(({ path }) => path),
  );
  const verdicts = new Map<string, Verdict>();
  // A report that git does not ignore is part of the change, and quotes the secrets that it found.
  const reportPaths = new Set(analyzerReports.map(({ path }) => path));
  for (const file of change.files) {
    const verdict = reportPaths.has(file.path)
      ? REPORT_FILE
      : triageByName(file, { isIgnored, isVendored });
    if (verdict) verdicts.set(file.path, verdict);
  }

  // Not cancellable: it is quick, and a cancelled review still reports what the checks found.
  const wanted = change.files.map(({ path }) => path).filter((path) => !verdicts.has(path));
  const texts = new Map<string, string>();
  for (const [path, content] of await change.read("new", wanted)) {
    if ("text" in content) texts.set(path, content.text);
  }
  const textFiles = change.files.filter((file) => file.kind === "text" && !isEncrypted(file));
  const sources = toSources(textFiles, texts);

  const candidates: SourceFile[] = [];
  for (const [path, source] of sources.byPath) {
    const verdict = verdicts.get(path) ?? triageByContent(source);
    if (verdict) verdicts.set(path, verdict);
    else candidates.push(source);
  }
  const graph = await options.graph;
  const warnings = [...change.warnings, ...(graph?.warnings ?? [])];
  const attributesFrom = untrusted ? "old" : "new";
  const files = new RepositoryFiles(change, sources, verdicts, { isIgnored, attributesFrom });
  const prepared: Prepared = { change, sources, candidates, verdicts, files, warnings };
  if (analyzerReports.length > 0) {
    const { importReports } = await import("../reviewers/analyzers/analyzer-reviewer.js");
    prepared.analyzed = await importReports(prepared, { ...options, graph });
  }
  return prepared;
}
