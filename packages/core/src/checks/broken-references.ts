import type { ChangedFile } from "@codelens/git";
import type { Prepared } from "../pipeline/prepare.js";
import type { Finding, Fix } from "../report/report.js";
import type { Settings } from "../settings/settings.js";
import { lineAt } from "../source/lines.js";
import { findingPlacer } from "../source/place-finding.js";
import { type SourceFile, toSources } from "../source/source-file.js";
import { pathMatcher } from "../triage/globs.js";

/** A use that the change breaks, as a code graph reports it. */
export interface BrokenReference
  extends Pick<Finding, "file" | "line" | "title" | "explanation" | "recommendation" | "evidence"> {
  /** Text to replace on the line. */
  edit?: { from: string; to: string };
}

/** Places each reference in its file, which the change need not touch. */
export async function checkBrokenReferences(
  { change, sources }: Prepared,
  all: readonly BrokenReference[],
  settings: Settings,
): Promise<Finding[]> {
  const isIgnored = pathMatcher(settings.ignore ?? []);
  const references = all.filter(({ file }) => !isIgnored(file));
  if (references.length === 0) return [];
  const paths = [...new Set(references.map(({ file }) => file))];
  const texts = new Map<string, string>();
  for (const [path, content] of await change.read("new", paths))
    if ("text" in content) texts.set(path, content.text);
  const untouched = (path: string): ChangedFile => ({
    path,
    status: "modified",
    kind: "text",
    hunks: [],
    additions: 0,
    deletions: 0,
  });
  const own = toSources(
    paths.map((path) => sources.byPath.get(path)?.file ?? untouched(path)),
    texts,
  );
  const redact = (text: string) => sources.redact(own.redact(text));

  return [...own.byPath].flatMap(([path, source]) => {
    for (const block of source.code) block.lines = block.lines.map(sources.redact);
    const place = findingPlacer(source);
    const lines = texts.get(path)?.split(/\r?\n/) ?? [];
    return references
      .filter(({ file }) => file === path)
      .map(({ line, title, explanation, recommendation, evidence, edit }): Finding => {
        const fix = edit && fixOf(source, line, lines[line - 1], edit);
        return {
          ...place("broken-reference", { line, endLine: line }),
          source: "graph",
          severity: "high",
          title: redact(title),
          explanation: redact(explanation),
          recommendation: redact(recommendation),
          evidence,
          ...(fix && { fix }),
        };
      });
  });
}

/** Only where the text stands once on the line, has no alias yet, and the line holds no secret. */
function fixOf(
  source: SourceFile,
  line: number,
  saved: string | undefined,
  { from, to }: NonNullable<BrokenReference["edit"]>,
): Fix | undefined {
  const original = lineAt(source.code, line);
  const parts =
    original?.split(new RegExp(`(?<![\\w$])${from.replace(/[^\w]/g, "\\$&")}(?![\\w$])`)) ?? [];
  if (original === undefined || original !== saved?.replace(/^\uFEFF/, "") || parts.length !== 2)
    return undefined;
  const replacement = /^\s+as\b/.test(parts[1] ?? "") ? to.split(" as ")[0] : to;
  return { line, endLine: line, original, replacement: parts.join(replacement) };
}
