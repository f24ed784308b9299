import type { Finding } from "@codelens/core";
import type { ChangedFile } from "@codelens/git";

export interface Anchor {
  line: number;
  endLine: number;
}

/** The new lines that each hunk spans. GitHub takes a comment only within one of these. */
export type Spans = Anchor[];

export function spansOfFile(file: ChangedFile): Spans {
  return file.hunks.flatMap(({ lines }) => {
    const shown = lines.filter(({ kind }) => kind !== "removed");
    return shown[0]
      ? [{ line: shown[0].newLine, endLine: shown[0].newLine + shown.length - 1 }]
      : [];
  });
}

export function spansOfPatch(patch: string): Spans {
  return Array.from(patch.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm), ([, start, count = 1]) => ({
    line: Number(start),
    endLine: Number(start) + Number(count) - 1,
  }));
}

/** The finding's lines, as far as one hunk holds them. One on untouched code gets no inline comment. */
export function anchorOf(
  { inDiff, line, endLine = line }: Finding,
  spans: Spans,
): Anchor | undefined {
  const span = inDiff
    ? spans.find((each) => Math.max(each.line, line) <= Math.min(each.endLine, endLine))
    : undefined;
  return span && { line: Math.max(line, span.line), endLine: Math.min(endLine, span.endLine) };
}
