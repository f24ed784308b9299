import type { Fix } from "@codelens/core";
import { contentHash } from "@codelens/core/report";

/** A fix that only adds or removes lines can look both applied and not, and each such fix doubles the candidates. */
const MAX_CANDIDATES = 256;

const linesOf = (text: string) => text.replaceAll("\r\n", "\n").split("\n");
const replacementOf = ({ replacement }: Fix) => (replacement ? linesOf(replacement) : []);

/** How many lines a fix adds. */
export const growthOf = (fix: Fix) => replacementOf(fix).length - (fix.endLine - fix.line + 1);

/**
 * Which of a file's `fixes` turned the reviewed text, with this `hash`, into `text`.
 * `undefined` if anything else changed.
 */
export function fixesApplied(text: string, fixes: readonly Fix[], hash: string): Fix[] | undefined {
  if (contentHash(text) === hash) return [];
  const bom = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const lines = linesOf(text.slice(bom.length));
  let candidates = [{ applied: [] as Fix[], shift: 0 }];
  for (const fix of fixes.toSorted((a, b) => a.line - b.line)) {
    const [original, replacement] = [linesOf(fix.original), replacementOf(fix)];
    candidates = candidates.slice(0, MAX_CANDIDATES).flatMap((candidate) => {
      if (fix.line <= (candidate.applied.at(-1)?.endLine ?? 0)) return [candidate];
      const isPresent = (part: string[]) =>
        part.every((line, index) => lines[fix.line - 1 + candidate.shift + index] === line);
      if (!isPresent(replacement)) return [candidate];
      const fixed = {
        applied: [...candidate.applied, fix],
        shift: candidate.shift + growthOf(fix),
      };
      return replacement.length === 0 || isPresent(original) ? [candidate, fixed] : [fixed];
    });
  }
  return candidates.find(
    ({ applied }) => contentHash(bom + undo(lines, applied).join("\n")) === hash,
  )?.applied;
}

function undo(lines: string[], applied: Fix[]): string[] {
  const undone = [...lines];
  for (const fix of applied)
    undone.splice(fix.line - 1, replacementOf(fix).length, ...linesOf(fix.original));
  return undone;
}
