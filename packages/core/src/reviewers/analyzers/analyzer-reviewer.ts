import type { Finding } from "@codelens/findings";
import { listSome } from "@codelens/findings";
import { worktreeReader } from "@codelens/git/files";
import { stopsParsing } from "../../findings/fixes/try-fix.js";
import { contentHash } from "../../input/hash.js";
import type { Prepared } from "../../input/read-input.js";
import type { ReviewOptions } from "../../options.js";
import { carryFix } from "./convert-fix.js";
import { mergeAnalyzers, mergeWithOwn } from "./merge-duplicates.js";
import { type Sorted, sortResults } from "./select-results.js";
import { type Imported, toFindings } from "./to-findings.js";

/** Each costs a parse of its file. */
const MAX_FIXES = 100;

/** What other analyzers add to a review. */
export interface Analyzed extends Pick<Sorted, "dropped" | "verdicts"> {
  findings: Finding[];
  /** The findings in this shard's files and the review's own, with each defect once. */
  mergeWith(own: readonly Finding[], isInShard: (path: string) => boolean): Finding[];
}

export async function importReports(prepared: Prepared, options: ReviewOptions): Promise<Analyzed> {
  const { kept, dropped, verdicts } = await sortResults(prepared, options);
  const related = [...kept.values()].flat().flatMap(({ result }) => result.related);
  await prepared.files.open(related.flatMap(({ path }) => path ?? []));
  const imported = mergeAnalyzers(
    [...kept].flatMap(([path, all]) => toFindings(path, all, prepared)),
  );

  const edited = await editedSince(prepared, [...kept.keys()]);
  if (edited.length > 0)
    prepared.warnings.push(
      `The work tree has another version of ${listSome(edited)} than the one reviewed. If the analyzers ran on that, their lines are off. Their fixes there were left out.`,
    );
  await addFixes(imported, new Set(edited), prepared, options);
  const findings = imported.map(({ finding }) => finding);
  return {
    findings,
    dropped,
    verdicts,
    mergeWith: (own, isInShard) =>
      mergeWithOwn(
        findings.filter(({ file }) => isInShard(file)),
        own,
      ),
  };
}

/** Analyzers read the work tree, and an edit names only columns, so it would garble another version. */
async function editedSince({ change, sources }: Prepared, paths: string[]): Promise<string[]> {
  if (!change.root || (change.kind !== "staged" && change.kind !== "commit")) return [];
  const onDisk = await worktreeReader(change.root)(paths);
  return paths.filter((path) => {
    const [reviewed, content] = [sources.byPath.get(path)?.contentHash, onDisk.get(path)];
    return reviewed && content && "text" in content && contentHash(content.text) !== reviewed;
  });
}

async function addFixes(
  imported: Imported[],
  edited: Set<string>,
  { sources }: Prepared,
  { graph }: ReviewOptions,
): Promise<void> {
  let tried = 0;
  for (const { finding, proposal, holdsSecret } of imported) {
    const source = sources.byPath.get(finding.file);
    if (!proposal || !source || edited.has(finding.file)) continue;
    const outcome =
      tried++ < MAX_FIXES
        ? carryFix(source, proposal, sources.redact)
        : { fixRejected: `only ${MAX_FIXES} fixes are tried in one review` };
    if ("fixRejected" in outcome) finding.fixRejected = outcome.fixRejected;
    else if (holdsSecret(outcome.fix)) finding.fixRejected = "it involves a secret";
    else if (await stopsParsing(source, outcome.fix, graph?.parses))
      finding.fixRejected = "it would break the syntax";
    else finding.fix = outcome.fix;
  }
}
