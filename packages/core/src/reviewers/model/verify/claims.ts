import type { Finding } from "@codelens/findings";
import { withoutEmbeddedData } from "../../../input/embedded-data.js";
import { diffLines, lineAt, lineNumbers, linesBetween } from "../../../input/lines.js";
import type { RepositoryFiles } from "../../../input/repository-files.js";
import type { SourceFile } from "../../../input/source-file.js";
import type { Chunk } from "../brief/chunks.js";
import { quotedSection } from "../context/guidance.js";
import { renderHeading, renderListing } from "../context/listing.js";
import { renderExcerpt } from "../context/snippets.js";
import { surroundingLines } from "../context/surrounding-code.js";

const NEAR_FINDING = 12;
const NEAR_EVIDENCE = 6;
const MAX_QUOTED_LINES = 40;
/** All the lines of a deleted file stand at one place in the new version. */
const MAX_LISTED_LINES = 400;
const SURROUNDING_BYTES = 3000;
const MAX_SNIPPETS = 4;

/** A finding with all that a second reader needs to judge it. */
export interface Claim {
  finding: Finding;
  text: string;
  /** Those that several findings share are sent once. */
  sections: string[];
}

export interface ClaimContext {
  files: RepositoryFiles;
  /** The first chunk of the finding's file, if the change touches that. */
  chunk?: Chunk;
  /** The places that the finding cited and that hold no such code. */
  missingEvidence: string[];
  withContext: boolean;
}

export function toClaim(finding: Finding, context: ClaimContext): Claim {
  const { files, chunk, missingEvidence, withContext } = context;
  const { file, line, rule, title, explanation, evidence } = finding;
  const endLine = Math.min(finding.endLine ?? line, line + MAX_QUOTED_LINES);
  const source = files.sendable(file);
  const show = (path: string, from: number, to: number, bytes: number) => {
    const shown = files.sendable(path);
    return shown ? listAround(shown, from, to, withContext ? bytes : undefined) : [];
  };
  const isNear = (item: Finding["evidence"][number]) =>
    item.file === file && item.line > line - NEAR_FINDING && item.line < endLine + NEAR_FINDING;
  const isAboutRules = rule === "convention" || rule === "style";
  const sections = [
    show(file, line - NEAR_FINDING, endLine + NEAR_FINDING, SURROUNDING_BYTES),
    isAboutRules ? (chunk?.guidance ?? []) : [],
    ...evidence
      .filter((item) => !isNear(item))
      .map((item) => show(item.file, item.line - NEAR_EVIDENCE, item.line + NEAR_EVIDENCE, 0)),
    (chunk?.snippets ?? []).slice(0, MAX_SNIPPETS).map(({ text }) => text),
  ].flat();
  const claim = [
    `${rule}, in ${JSON.stringify(file)} at line ${line}: ${title}`,
    ...(finding.removed?.map((text) => `    -|${text}`) ??
      linesBetween(source?.code ?? [], line, endLine).map(
        (text) => `    ${withoutEmbeddedData(text)}`,
      )),
    explanation,
    ...evidence.map((item) => `Evidence in ${item.file} at line ${item.line}: ${item.note}`),
    ...missingEvidence.map((place) => `It also cites code that is not there, in ${place}.`),
  ];
  return { finding, text: claim.join("\n"), sections };
}

/** With no `surroundingBytes`, only lines of the diff are shown. */
function listAround(source: SourceFile, from: number, to: number, surroundingBytes?: number) {
  const changed = diffLines(source.file)
    .filter(({ newLine }) => newLine >= from && newLine <= to)
    .slice(0, MAX_LISTED_LINES);
  const listed = new Set(changed.flatMap((line) => (line.kind === "removed" ? [] : line.newLine)));
  const near = surroundingBytes === undefined ? [] : lineNumbers(from, to);
  const around = [
    ...new Set([...near, ...surroundingLines(source, changed, surroundingBytes ?? 0)]),
  ]
    .filter((line) => !listed.has(line))
    .filter((line) => lineAt(source.code, line) !== undefined);
  if (changed.length > 0)
    return renderHeading(source, 1, 1) + renderListing(source, changed, around);
  return around.length > 0 ? renderExcerpt(source, "the change leaves these lines", around) : [];
}

export function renderClaims(items: readonly Claim[]): string {
  return [
    ...new Set(items.flatMap(({ sections }) => sections)),
    ...items.map(({ text }, index) => quotedSection(`CLAIM ${index + 1}`, text)),
  ].join("\n");
}
