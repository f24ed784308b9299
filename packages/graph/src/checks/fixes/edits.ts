import type { Fix } from "@codelens/findings";

/** Text to put in place of the characters `start` to `end`, counted from the start of `line`. */
export interface Edit {
  line: number;
  endLine: number;
  start: number;
  end: number;
  text: string;
}

/** A fix replaces whole lines, so the edits that share a line become one. It goes to the first of their owners. */
export function toFixes<Owner>(lines: string[], edits: [Owner, Edit][]): Map<Owner, Fix> {
  const groups: { owner: Owner; line: number; endLine: number; edits: Edit[] }[] = [];
  for (const [owner, edit] of edits.toSorted(([, a], [, b]) => a.line - b.line)) {
    const last = groups.at(-1);
    if (last && edit.line <= last.endLine) {
      last.endLine = Math.max(last.endLine, edit.endLine);
      last.edits.push(edit);
    } else groups.push({ owner, line: edit.line, endLine: edit.endLine, edits: [edit] });
  }
  const fixes = new Map<Owner, Fix>();
  for (const { owner, line, endLine, edits } of groups) {
    const original = lines.slice(line - 1, endLine).join("\n");
    const placed = edits.map((edit) => {
      const offset = lines
        .slice(line - 1, edit.line - 1)
        .reduce((sum, each) => sum + each.length + 1, 0);
      return { start: offset + edit.start, end: offset + edit.end, text: edit.text };
    });
    let replacement = original;
    let limit = original.length;
    for (const { start, end, text } of placed.sort((a, b) => b.start - a.start)) {
      // Two references may ask for the same edit.
      if (end > limit) continue;
      replacement = replacement.slice(0, start) + text + replacement.slice(end);
      limit = start;
    }
    fixes.set(owner, { line, endLine, original, replacement });
  }
  return fixes;
}
