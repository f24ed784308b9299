import { bySeverity, type Finding, type GraphEvidence, listSome } from "@codelens/findings";
import { worktreeReader } from "@codelens/git/files";
import { stopsParsing } from "../../findings/fixes/try-fix.js";
import { absorb, shareMostWords, splitRule } from "../../findings/merge/merge-analyzed.js";
import { contentHash } from "../../input/hash.js";
import type { ReviewInput } from "../../input/read-input.js";
import type { ReviewerResult } from "../result.js";
import { convertFix } from "./convert-fix.js";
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

/** A minified line may have thousands of findings. */
const MAX_COMPARED = 30;

/** Leaves one finding for each rule on a line, and one for what several analyzers say alike. */
function mergeAnalyzers(all: readonly Imported[]): Imported[] {
  const byFingerprint = new Map<string, Imported>();
  const byLine = new Map<string, Imported[]>();
  const kept: Imported[] = [];
  // In one order, however the reports were given.
  for (const next of all.toSorted((a, b) => inOrder(a.finding, b.finding))) {
    const { fingerprint, file, line } = next.finding;
    const neighbours = byLine.get(`${line}:${file}`) ?? [];
    const alike = neighbours.find((other) => agree(other, next));
    const duplicate =
      byFingerprint.get(fingerprint) ?? byFingerprint.get(alike?.finding.fingerprint ?? "");
    byFingerprint.set(fingerprint, duplicate ?? next);
    // One that is merged away may still be the link between two others.
    if (neighbours.length < MAX_COMPARED) byLine.set(`${line}:${file}`, [...neighbours, next]);
    if (duplicate) {
      absorb(duplicate.finding, next.finding);
      duplicate.proposal ??= next.proposal;
    } else kept.push(next);
  }
  return kept;
}

const inOrder = (a: Finding, b: Finding) =>
  bySeverity(a, b) ||
  compare(a.file, b.file) ||
  a.line - b.line ||
  compare(a.rule, b.rule) ||
  compare(a.title, b.title);

const compare = (a: string, b: string) => Number(a > b) - Number(a < b);

function agree(a: Imported, b: Imported): boolean {
  const [[toolA, idA], [toolB, idB]] = [splitRule(a.finding), splitRule(b.finding)];
  if (toolA === toolB || a.isWholeFile !== b.isWholeFile) return false;
  if (a.isWholeFile) return idA === idB && a.finding.title === b.finding.title;
  return (
    (idA === idB && idA !== "unnamed") ||
    a.weaknesses.some((number) => b.weaknesses.includes(number)) ||
    shareMostWords(a.finding.title, b.finding.title)
  );
}
