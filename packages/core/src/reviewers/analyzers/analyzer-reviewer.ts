import { type GraphEvidence, listSome } from "@codelens/findings";
import { worktreeReader } from "@codelens/git/files";
import { stopsParsing } from "../../findings/fixes/try-fix.js";
import { contentHash } from "../../input/hash.js";
import type { ReviewInput } from "../../input/read-input.js";
import type { ReviewerResult } from "../result.js";
import { convertFix } from "./convert-fix.js";
import { mergeAnalyzers } from "./merge-duplicates.js";
import { type AnalyzerOptions, selectResults } from "./select-results.js";
import { type Imported, toFindings } from "./to-findings.js";

/** Each costs a parse of its file. */
const MAX_FIXES = 100;

/** Takes the results of other analyzers that concern the change into the review. */
export async function reviewAnalyzerReports(
  input: ReviewInput,
  options: AnalyzerOptions,
  graph?: GraphEvidence | Promise<GraphEvidence | undefined>,
): Promise<ReviewerResult> {
  const { kept, dropped, files, gaps, warnings } = await selectResults(input, options);
  const related = [...kept.values()].flat().flatMap(({ result }) => result.related);
  await input.files.open(related.flatMap(({ path }) => path ?? []));
  const imported = mergeAnalyzers([...kept].flatMap(([path, all]) => toFindings(path, all, input)));

  const edited = await editedSince(input, [...kept.keys()]);
  if (edited.length > 0)
    warnings.push(
      `The work tree has another version of ${listSome(edited)} than the one reviewed. If the analyzers ran on that, their lines are off. Their fixes there were left out.`,
    );
  await addFixes(imported, new Set(edited), input, await graph);
  const findings = imported.map(({ finding }) => finding);
  return { findings, unchecked: [], gaps: [...gaps.values()], warnings, dropped, files };
}

/** Analyzers read the work tree, and an edit names only columns, so it would garble another version. */
async function editedSince({ change, sources }: ReviewInput, paths: string[]): Promise<string[]> {
  if (!change.root || (change.kind !== "staged" && change.kind !== "commit")) return [];
  const onDisk = await worktreeReader(change.root)(paths);
  return paths.filter((path) => {
    const [reviewed, content] = [sources.get(path)?.contentHash, onDisk.get(path)];
    return reviewed && content && "text" in content && contentHash(content.text) !== reviewed;
  });
}

async function addFixes(
  imported: Imported[],
  edited: Set<string>,
  { sources, redact }: ReviewInput,
  graph?: GraphEvidence,
): Promise<void> {
  let tried = 0;
  for (const { finding, proposal, holdsSecret } of imported) {
    const source = sources.get(finding.file);
    if (!proposal || !source || edited.has(finding.file)) continue;
    const outcome =
      tried++ < MAX_FIXES
        ? convertFix(source, proposal, redact)
        : { fixRejected: `only ${MAX_FIXES} fixes are tried in one review` };
    if ("fixRejected" in outcome) finding.fixRejected = outcome.fixRejected;
    else if (holdsSecret(outcome.fix)) finding.fixRejected = "it involves a secret";
    else if (await stopsParsing(source, outcome.fix, graph?.parses))
      finding.fixRejected = "it would break the syntax";
    else finding.fix = outcome.fix;
  }
}
