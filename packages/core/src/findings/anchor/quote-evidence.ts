import type { Evidence, Finding } from "@codelens/findings";
import { groupBy } from "@codelens/findings/lists";
import { diffLines, lineAt } from "../../input/lines.js";
import type { ReviewInput } from "../../input/read-input.js";
import type { SourceFile } from "../../input/source-file.js";
import { excerptOf } from "./locate.js";

/** Gives each piece of evidence its code, unless triage skips its file. */
export async function quoteEvidence(
  findings: readonly Finding[],
  { change, files }: ReviewInput,
): Promise<Finding[]> {
  const renames = change.files.filter(({ status }) => status === "renamed");
  const newPaths = new Map(renames.map(({ oldPath, path }) => [oldPath, path]));
  const pathOf = ({ file, side }: Evidence) => (side && newPaths.get(file)) || file;
  await files.open(findings.flatMap(({ evidence }) => evidence.map(pathOf)));
  // Another analyzer may know of a secret there that CodeLens does not recognise.
  const withheld = groupBy(
    findings.filter(({ excerpt }) => !excerpt),
    ({ file }) => file,
  );

  function quote(item: Evidence): Evidence {
    const source = files.sendable(pathOf(item));
    const excerpt = source && (item.side ? oldExcerpt : newExcerpt)(source, item.line);
    if (!excerpt) return item;
    const { startLine, lines } = excerpt;
    const isWithheld = withheld
      .get(pathOf(item))
      ?.some(({ line, endLine = line }) => line < startLine + lines.length && endLine >= startLine);
    return isWithheld ? item : { ...item, excerpt };
  }
  return findings.map((finding) => ({ ...finding, evidence: finding.evidence.map(quote) }));
}

const newExcerpt = ({ code }: SourceFile, line: number) =>
  lineAt(code, line) === undefined ? undefined : excerptOf(code, line);

/** Outside the hunks the two versions differ only in their numbers. */
function oldExcerpt(source: SourceFile, line: number): Finding["excerpt"] {
  if (lineAt(source.oldCode, line) !== undefined) return excerptOf(source.oldCode, line);
  const above = diffLines(source.file).findLast(
    ({ kind, oldLine }) => kind === "context" && oldLine < line,
  );
  const shift = above ? above.newLine - above.oldLine : 0;
  const excerpt = newExcerpt(source, line + shift);
  return excerpt && { ...excerpt, startLine: excerpt.startLine - shift };
}
