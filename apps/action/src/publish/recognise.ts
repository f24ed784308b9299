import { type Finding, isAtLeast } from "@codelens/core";
import type { Tag } from "../comments/markers.js";
import type { CodeIndex } from "../pull-request/code-prints.js";

export function tagOf(
  { fingerprint, rule, severity, source, file, line, endLine }: Finding,
  code: CodeIndex,
): Tag {
  return {
    fingerprint,
    rule,
    severity,
    byModel: source === "model",
    path: file,
    code: code.printOf(file, line, endLine),
  };
}

/**
 * Finds, among this run's findings, the one that an earlier run tagged. It goes by the code, since a
 * fingerprint changes with a rename, and is shared by a line's copies and by two secrets on one line.
 */
export function recognise(
  tag: Tag,
  all: Finding[],
  code: CodeIndex,
): { finding?: Finding; isCodeGone: boolean } {
  // A graver finding of a model is another defect, though it has the same lines and category.
  const findings = all.filter(
    ({ source, severity }) => source !== "model" || isAtLeast(tag.severity, severity),
  );
  const isMoved = !code.exists(tag.path);
  const paths = isMoved ? [...new Set(findings.map(({ file }) => file))] : [tag.path];
  const [place] = paths.flatMap((path) => {
    const start = code.find(path, tag.code, isMoved);
    return start ? [{ path, start }] : [];
  });
  if (!place) {
    // The quoted lines around the faulty one may have changed.
    const mayRemain = tag.rule !== "secret" && tag.code.copies <= 1;
    const finding = mayRemain
      ? findings.find(({ fingerprint }) => fingerprint === tag.fingerprint)
      : undefined;
    return { finding, isCodeGone: isMoved || code.isReadable(tag.path) };
  }
  const there = findings.filter(
    ({ file, line, endLine = line }) =>
      file === place.path && place.start <= endLine && line < place.start + tag.code.lines,
  );
  const finding =
    there.find(({ fingerprint }) => fingerprint === tag.fingerprint) ??
    there.find(({ rule }) => rule === tag.rule) ??
    // Asked again, a model may file one defect under another category.
    there.find(({ source }) => tag.byModel && source === "model");
  return { finding, isCodeGone: false };
}
