import type { Finding } from "@codelens/findings";
import type { Side } from "@codelens/git";
import { hashOf } from "../../../../input/hash.js";
import { type Problem, toProblems } from "../../../problems.js";
import type { FileReport, Report } from "../../../report.js";
import { html, type Markup, pathText } from "./markup.js";
import { type Row, rowsOfHunk } from "./rows.js";

/** A file, or a line of one of its versions. */
export interface Place {
  file: string;
  line?: number;
  side?: Side;
}

export interface ListedProblem extends Problem {
  anchor: string;
  /** As in the terminal, and as `codelens fix` takes it. */
  number: number;
  /** Where it is told: at its cause, or else at its one finding. */
  place: Place & { line: number };
}

export interface ListedFile {
  id: string;
  path: string;
  /** Absent for a file that has a problem and is not part of the change. */
  change?: FileReport;
  /** Those that are told here, most severe first. */
  problems: ListedProblem[];
  /** The places here of problems that are told at their cause. */
  effects: { problem: ListedProblem; finding: Finding }[];
  hunks: Row[][];
  /** The rows of `hunks`, by their number on each side. */
  rows: Record<Side, Map<number | undefined, Row>>;
  /** Those that a link leads to. No other needs an id. */
  linkedRows: Set<Row>;
}

/** What the page lists, in its order and with the ids that links use. */
export interface Outline {
  problems: ListedProblem[];
  /** By path. Files with problems come first, the most severe at the top. */
  files: Map<string, ListedFile>;
  /** The renamed files, by their old paths. */
  renamed: Map<string, ListedFile>;
  /** Of each finding, and of each cause by its id. They outlast a new run, as fingerprints do. */
  anchors: Map<Finding | string, string>;
  /** The anchor of a finding at each `path:line`. */
  findingAt: Map<string, string | undefined>;
}

export function outlineOf(report: Report): Outline {
  const anchors = anchorsOf(report.findings);
  const problems = toProblems(report.findings).map((problem, position): ListedProblem => {
    const { cause, findings } = problem;
    const anchor = anchors.get(cause?.id ?? findings[0]) ?? "";
    return { ...problem, anchor, number: position + 1, place: cause ?? findings[0] };
  });
  const changes = new Map(report.files.map((file) => [file.path, file]));
  const paths = new Set([
    ...problems.flatMap(({ place, findings }) => [
      place.file,
      ...findings.flatMap(({ file }) => (changes.has(file) ? file : [])),
    ]),
    ...changes.keys(),
  ]);
  const files = new Map([...paths].map((path) => [path, listFile(path, changes.get(path))]));
  for (const problem of problems) {
    files.get(problem.place.file)?.problems.push(problem);
    for (const finding of problem.cause ? problem.findings : [])
      files.get(finding.file)?.effects.push({ problem, finding });
  }
  const renamed = new Map<string, ListedFile>();
  for (const file of files.values())
    if (file.change?.status === "renamed") renamed.set(file.change.oldPath ?? "", file);
  const findingAt = new Map(
    report.findings.toReversed().map((each) => [`${each.file}:${each.line}`, anchors.get(each)]),
  );
  const outline = { problems, files, renamed, anchors, findingAt };
  const linked = [
    ...report.findings.flatMap((finding) => [finding, ...finding.evidence]),
    ...(report.reach?.symbols ?? []).flatMap((symbol) => [symbol, ...symbol.users]),
  ];
  for (const place of linked) {
    const row = rowAt(outline, place);
    if (row) fileOf(outline, place)?.linkedRows.add(row);
  }
  return outline;
}

function anchorsOf(findings: readonly Finding[]): Outline["anchors"] {
  const anchors: Outline["anchors"] = new Map();
  const taken = new Set<string>();
  const add = (key: Finding | string, id: string) => {
    let anchor = `finding-${id.replace(/\W/g, "")}`;
    if (taken.has(anchor)) anchor += `-${anchors.size + 1}`;
    taken.add(anchor);
    anchors.set(key, anchor);
  };
  for (const finding of findings) add(finding, finding.fingerprint);
  for (const { cause, source } of findings)
    if (cause && source !== "model" && !anchors.has(cause.id)) add(cause.id, cause.id);
  return anchors;
}

function listFile(path: string, change: FileReport | undefined): ListedFile {
  const hunks = change?.diff?.hunks.map(rowsOfHunk) ?? [];
  const numbered = (side: Side) => {
    const rows = new Map(hunks.flat().map((row) => [row[`${side}Line`], row]));
    rows.delete(undefined);
    return rows;
  };
  return {
    id: `file-${hashOf(path).slice(0, 12)}`,
    path,
    change,
    problems: [],
    effects: [],
    hunks,
    rows: { old: numbered("old"), new: numbered("new") },
    linkedRows: new Set(),
  };
}

/** Those that are told in a file or have a place there, most severe first. */
export const problemsIn = ({ problems, effects }: ListedFile) =>
  [...new Set([...problems, ...effects.map(({ problem }) => problem)])].sort(
    (a, b) => a.number - b.number,
  );

export const rowId = ({ id }: ListedFile, { oldLine, newLine }: Row) =>
  newLine ? `${id}-L${newLine}` : `${id}-old${oldLine}`;

export const fileOf = ({ files, renamed }: Outline, { file, side }: Place) =>
  (side === "old" && renamed.get(file)) || files.get(file);

/** The row of the diff that shows a place. */
export const rowAt = (outline: Outline, place: Place) =>
  fileOf(outline, place)?.rows[place.side ?? "new"].get(place.line);

/** The id of what shows this very place: its row, or else a finding there. */
export function idOfPlace(outline: Outline, place: Place): string | undefined {
  const file = fileOf(outline, place);
  if (place.line === undefined) return file?.id;
  const row = rowAt(outline, place);
  if (row && file?.linkedRows.has(row)) return rowId(file, row);
  return place.side === "old" ? undefined : outline.findingAt.get(`${place.file}:${place.line}`);
}

/** A place in the code, as a link where the page shows it elsewhere than in `own`. */
export function placeView(outline: Outline, place: Place, own?: string): Markup {
  const id = idOfPlace(outline, place);
  const text = html`${pathText(place.file)}${place.line !== undefined && `:${place.line}`}`;
  return id && id !== own
    ? html`<a class="place" href="#${id}">${text}</a>`
    : html`<span class="place">${text}</span>`;
}
