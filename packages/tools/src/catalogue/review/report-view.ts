import type { Finding, Fix, Report } from "@codelens/core";
import type { Block } from "@codelens/core/questions";
import {
  codeAt,
  describeGap,
  describeReason,
  fixAsDiff,
  listSuppressed,
  NOT_DONE,
  type Problem,
  printableLine,
  type Reason,
  reasonsOf,
  removedAsDiff,
  toProblems,
} from "@codelens/core/report";
import { type Cause, clip, count, describeUnchecked, listSome } from "@codelens/findings";
import { groupBy } from "@codelens/findings/lists";
import type { Call } from "../../calls/tool.js";

const MAX_LINE_CHARS = 200;
const MAX_FIX_CHARS = 4000;
const MAX_EVIDENCE = 50;
const MAX_LISTED = 30;
/** Keeps each block short enough for a page. */
const PLACES_PER_BLOCK = 40;

/** `findings` may hold fewer than `findingCount`. */
export interface NumberedProblem extends Problem {
  number: number;
  findingCount: number;
}

/** With the numbers and short ids that `codelens fix --only` takes. */
export function numberProblems(findings: readonly Finding[]): NumberedProblem[] {
  return toProblems(findings).map((problem, index) => ({
    ...problem,
    id: problem.id.slice(0, 8),
    number: index + 1,
    findingCount: problem.findings.length,
  }));
}

/** Bounds a finding's size, so that any one fits in a reply. `isSaved` is whether `codelens fix` has it. */
export function shortened(finding: Finding, isSaved = false): Finding {
  const { excerpt, removed, fix, fingerprint } = finding;
  const remedy = isSaved
    ? `\`codelens fix --dry-run --only ${fingerprint.slice(0, 8)}\` shows it`
    : "a server with CODELENS_MAX_REPLY_CHARS=0 gives it";
  const clipped = (lines: string[]) => lines.map((line) => clip(line, MAX_LINE_CHARS));
  return {
    ...finding,
    title: clip(finding.title, 300),
    explanation: clip(finding.explanation, 2000),
    recommendation: clip(finding.recommendation, 2000),
    evidence: finding.evidence
      .slice(0, MAX_EVIDENCE)
      .map((each) => ({ ...each, note: clip(each.note, 300) })),
    ...(excerpt && { excerpt: { ...excerpt, lines: clipped(excerpt.lines) } }),
    ...(removed && { removed: clipped(removed.slice(0, MAX_LISTED)) }),
    ...(fix &&
      fix.original.length + fix.replacement.length > MAX_FIX_CHARS && {
        fix: undefined,
        fixRejected: `it is too long for this reply, and ${remedy}`,
      }),
  };
}

/** For the reply to `call`, of a review that is not saved: whole findings, unless replies have a limit. */
export function forReply(report: Report, call: Call): Report {
  if (!call.session.runtime.maxReplyChars) return report;
  return { ...report, findings: report.findings.map((finding) => shortened(finding)) };
}

export const describeLeftOutFix = (reason: string) => `The edit was left out: ${reason}.`;

export const placeOf = ({ file, line }: { file: string; line: number }) => `${file}:${line}`;

export function problemBlocks(problem: NumberedProblem): Block[] {
  const { number, id, severity, title, cause, findings, findingCount } = problem;
  const heading = `Problem ${number} (${id}), ${severity.toUpperCase()}: ${clip(title, 300)}`;
  if (!cause) return [{ heading }, ...findings.flatMap(findingBlocks)];
  const side = cause.side === "old" ? " of the old version" : "";
  const shown =
    findings.length < findingCount ? `, of which this reply has ${findings.length}` : "";
  return [
    { heading },
    {
      text: `The edit is at \`${placeOf(cause)}\`${side}. It leads to ${count(findingCount, "finding")}${shown}.`,
    },
    ...reasonsOf(findings).flatMap((reason) => placesBlocks(reason, cause)),
  ];
}

function findingBlocks(finding: Finding): Block[] {
  const { rule, excerpt, removed, fix, fixRejected, evidence } = finding;
  const doubt = finding.verdict === "uncertain" ? " A second look could not confirm this." : "";
  return [
    { text: `\`${placeOf(finding)}\` (${rule}) ${finding.explanation}${doubt}` },
    ...(removed ? [{ code: removedAsDiff(removed).join("\n"), language: "diff" }] : []),
    ...(excerpt && !fix && !removed ? [{ code: markedExcerpt(finding, excerpt) }] : []),
    ...evidenceBlocks(evidence),
    { text: `Fix: ${finding.recommendation}` },
    ...(fix ? [{ code: fixAsDiff(fix).join("\n"), language: "diff" }] : []),
    ...(fixRejected ? [{ text: describeLeftOutFix(fixRejected) }] : []),
  ];
}

/** Numbered lines, with `>` before those of the finding. */
function markedExcerpt(
  { line, endLine = line }: Finding,
  { startLine, lines }: NonNullable<Finding["excerpt"]>,
): string {
  const width = String(startLine + lines.length - 1).length;
  const rows = lines.map((text, index) => {
    const at = startLine + index;
    return `${at >= line && at <= endLine ? ">" : " "} ${String(at).padStart(width)} | ${text}`;
  });
  return rows.map((row) => row.trimEnd()).join("\n");
}

/** Findings that say the same: their words once, and a line for each place. */
function placesBlocks(reason: Reason, cause: Cause): Block[] {
  const { findings } = reason;
  const [{ rule, severity }] = findings;
  const advice = new Set(findings.map(({ recommendation }) => recommendation));
  const rows = findings.map(placeLine);
  // A leftover name's other places are its evidence.
  const told = new Set([cause, ...findings].map(placeOf));
  const evidence = findings
    .flatMap((each) => each.evidence)
    .filter((item) => !told.has(placeOf(item)));
  return [
    { text: `(${rule}, ${severity}) ${describeReason(reason)}` },
    ...inPieces(rows, PLACES_PER_BLOCK).map((piece) => ({ code: piece.join("\n") })),
    ...evidenceBlocks(evidence),
    ...Array.from(advice, (text) => ({ text: `Fix: ${text}` })),
  ];
}

/** Each note once, with its places. */
function evidenceBlocks(evidence: Finding["evidence"]): Block[] {
  const items = [...groupBy(evidence, ({ note }) => note)].flatMap(([note, alike]) => {
    const places = [...new Set(alike.map((item) => `\`${placeOf(item)}\``))];
    return inPieces(places, 10).map((piece) => `${piece.join(", ")} ${note}`);
  });
  return inPieces(items, 10).map((list) => ({ list }));
}

/** A place, its code, and what its fix puts there. */
export function placeLine(finding: Finding): string {
  const { fix, fixRejected } = finding;
  const edit = fix ? describeFix(fix) : fixRejected && `(${describeLeftOutFix(fixRejected)})`;
  const row = [placeOf(finding), codeAt(finding), edit];
  return printableLine(row.filter(Boolean).join("  "));
}

function describeFix({ original, replacement }: Fix): string {
  if (!replacement) return "=>  (delete it)";
  const [before, after] = [original.split("\n"), replacement.split("\n")];
  const [only, ...others] = after.filter((line, index) => line !== before[index]);
  return only && others.length === 0 && before.length === after.length
    ? `=>  ${clip(only.trim(), MAX_LINE_CHARS)}`
    : "(has a fix of several lines)";
}

export const atMost = (items: string[], most: number) =>
  items.length > most
    ? [...items.slice(0, most), `and ${count(items.length - most, "other")}`]
    : items;

export function inPieces<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

export function describeGaps({ gaps }: Report): string[] {
  return gaps.map((gap) => describeGap(gap, (paths) => listSome(paths, 10)));
}

/** On a page, an entry may hold only the first of its files. */
interface WithFiles {
  files: string[];
  moreFiles?: number;
}

/** What matters first, and the files last. `problems` is given for a page, whose lists are short already. */
export function reportBlocks(report: Report, problems?: NumberedProblem[]): Block[] {
  const { files, dropped, overview, risk } = report;
  const some = (items: string[]) => (problems ? items : atMost(items, MAX_LISTED));
  const namer =
    ({ moreFiles }: WithFiles) =>
    (paths: string[]) =>
      listSome(paths, problems ? paths.length : 10) + (moreFiles ? ` and ${moreFiles} more` : "");
  const gaps = report.gaps.map((gap) => describeGap(gap, namer(gap)));
  return [
    { text: report.summary },
    ...[...gaps, ...report.warnings].map((warning) => ({ warning })),
    ...(overview ? [{ text: overview.summary }] : []),
    {
      title: NOT_DONE,
      list: overview?.notDone.map((each) => `${each.issue}: ${each.asked}`) ?? [],
    },
    ...(problems ?? numberProblems(report.findings)).flatMap(problemBlocks),
    {
      title: "Not checked",
      list: report.unchecked.map((each) => describeUnchecked(each, namer(each))),
    },
    { title: `Risk: ${risk.bucket} (${risk.score}/100)`, list: risk.reasons },
    {
      title: "Missing tests",
      list: some(
        files.flatMap(({ path, testNeeded }) => (testNeeded ? `\`${path}\` ${testNeeded}` : [])),
      ),
    },
    { title: "Suppressed", list: some(listSuppressed(report.suppressed)) },
    { title: "Dropped", list: some(dropped.map(({ title, reason }) => `${title}: ${reason}`)) },
    { title: `Files of ${report.change.description}`, list: some(files.map(describeFile)) },
  ];
}

function describeFile(file: Report["files"][number]): string {
  const { path, status, additions, deletions, review, reason, summary } = file;
  if (review === "skipped" || review === "failed")
    return `\`${path}\` ${review}${reason ? `: ${reason}` : ""}`;
  return `\`${path}\` ${summary ?? `${status}, +${additions} -${deletions}`}`;
}
