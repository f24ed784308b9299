import type { Finding, Fix, GraphFinding } from "@codelens/findings";
import { findingPlacer } from "../findings/place.js";
import { pathMatcher } from "../input/globs.js";
import { lineAt, linesBetween } from "../input/lines.js";
import type { Prepared } from "../input/read-input.js";
import { untouched } from "../input/repository-files.js";
import { type SourceFile, toSources } from "../input/source-file.js";
import type { Settings } from "../settings/settings.js";

/** Places each of a code graph's findings in its file, which the change need not touch. */
export async function placeGraphFindings(
  { files, sources: { redact } }: Prepared,
  all: readonly GraphFinding[],
  settings: Settings,
): Promise<Finding[]> {
  const isIgnored = pathMatcher(settings.ignore ?? []);
  const found = all.filter(({ file }) => !isIgnored(file));
  const paths = [...new Set(found.map(({ file }) => file))];
  await files.open(paths);
  const unread = toSources(paths.map(untouched), new Map()).byPath;

  return [...unread].flatMap(([path, blank]) => {
    const source = files.get(path).source ?? blank;
    const place = findingPlacer(source);
    return found
      .filter(({ file }) => file === path)
      .map(({ rule, severity, line, subject, fix, ...words }): Finding => {
        const isKnown = lineAt(source.code, line) !== undefined;
        return {
          ...place(rule, { line, endLine: line }, subject ?? (isKnown ? undefined : words.title)),
          source: "graph",
          severity,
          title: redact(words.title),
          explanation: redact(words.explanation),
          recommendation: redact(words.recommendation),
          evidence: words.evidence.map((item) => ({ ...item, note: redact(item.note) })),
          ...(fix && isOpen(source, fix) && { fix }),
        };
      });
  });
}

/** A fix is shown and stored, so its lines may hold no secret, and no byte that was not read as text. */
function isOpen(source: SourceFile, { line, endLine, original }: Fix): boolean {
  return (
    linesBetween(source.code, line, endLine).join("\n") === original && !original.includes("\uFFFD")
  );
}
