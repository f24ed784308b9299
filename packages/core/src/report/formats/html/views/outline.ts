import type { Finding } from "@codelens/findings";
import { hashOf } from "../../../../input/hash.js";
import type { FileReport, Report } from "../../../report.js";
import { html, type Markup, pathText } from "./markup.js";
import { type Row, rowsOfHunk } from "./rows.js";

export interface ListedFinding extends Finding {
  id: string;
  /** As in the terminal, and as `codelens fix` takes it. */
  number: number;
}

export interface ListedFile {
  id: string;
  path: string;
  /** Absent for a file that has a finding and is not part of the change. */
  change?: FileReport;
  /** Most severe first. */
  findings: ListedFinding[];
  hunks: Row[][];
  /** The lines of the new version that `hunks` show. */
  shownLines: Set<number>;
  /** Those that a link leads to. No other needs an id. */
  linkedLines: Set<number>;
}

/** What the page lists, in its order and with the ids that links use. */
export interface Outline {
  findings: ListedFinding[];
  /** By path. Files with findings come first, the most severe at the top. */
  files: Map<string, ListedFile>;
}

export function outlineOf(report: Report): Outline {
  const ids = new Set<string>();
  const findings = report.findings.map((finding, position) => {
    // A link outlasts a new run, as the fingerprint does.
    let id = `finding-${finding.fingerprint.replace(/\W/g, "")}`;
    if (ids.has(id)) id += `-${position + 1}`;
    ids.add(id);
    return { ...finding, id, number: position + 1 };
  });
  const changes = new Map(report.files.map((file) => [file.path, file]));
  const paths = new Set([...findings.map(({ file }) => file), ...changes.keys()]);
  const files = new Map([...paths].map((path) => [path, listFile(path, changes.get(path))]));
  for (const finding of findings) files.get(finding.file)?.findings.push(finding);
  const cited = [...findings.flatMap(({ evidence }) => evidence), ...(report.reach?.symbols ?? [])];
  for (const { file, line } of cited) {
    const listed = files.get(file);
    if (listed?.shownLines.has(line)) listed.linkedLines.add(line);
  }
  return { findings, files };
}

function listFile(path: string, change: FileReport | undefined): ListedFile {
  const hunks = change?.diff?.hunks.map(rowsOfHunk) ?? [];
  return {
    id: `file-${hashOf(path).slice(0, 12)}`,
    path,
    change,
    findings: [],
    hunks,
    shownLines: new Set(hunks.flat().flatMap(({ newLine }) => newLine ?? [])),
    linkedLines: new Set(),
  };
}

export const lineId = ({ id }: ListedFile, line: number) => `${id}-L${line}`;

/** The id of the nearest thing on the page to a place in the code, if its file is there. */
export function idOfPlace({ files }: Outline, path: string, line?: number): string | undefined {
  const file = files.get(path);
  if (file && line !== undefined && file.linkedLines.has(line)) return lineId(file, line);
  return (file?.findings.find((finding) => finding.line === line) ?? file)?.id;
}

/** A place in the code, as a link where the page shows its file. */
export function placeView(outline: Outline, path: string, line?: number): Markup {
  const id = idOfPlace(outline, path, line);
  const text = html`${pathText(path)}${line !== undefined && `:${line}`}`;
  return id
    ? html`<a class="place" href="#${id}">${text}</a>`
    : html`<span class="place">${text}</span>`;
}
