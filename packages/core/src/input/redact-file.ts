import type { ChangedFile, Side } from "@codelens/git";
import { contentHash } from "./hash.js";
import { type Block, blocksOfHunks, diffLines, lineAt, visibleText } from "./lines.js";
import { findSecrets } from "./secrets/find-secrets.js";
import { knownValueMasker, maskSecrets } from "./secrets/redact.js";
import type { Secret, Span } from "./secrets/secret.js";

export interface PlacedSecret extends Pick<Secret, "name" | "certainty"> {
  line: number;
  endLine: number;
  /** Where it stands in its first line. */
  span: Span;
  mark: string;
}

/** Tells one value from the next, and is too short to confirm a guess at it. */
export function markOf(value: string): string {
  return contentHash(value).slice(0, 4);
}

/** Between hunks. In YAML it also keeps one hunk's `kind` from speaking for the next. */
const GAP = "---";

interface Redacted {
  code: Block[];
  oldCode: Block[];
  /** Those of the new version. */
  secrets: PlacedSecret[];
  /** Values of either version that are to be removed wherever else they stand. */
  known: string[];
}

/**
 * Removes the secrets of both versions. Each is judged in its whole text, since what makes a value
 * a secret may stand far from it. `whole` is the new version, where it could be read.
 */
export function redactFile(file: ChangedFile, whole: Block | undefined): Redacted {
  const code = whole ? [whole] : blocksOfHunks(file, "new");
  const shown = blocksOfHunks(file, "old");
  const old = whole && file.hunks.length > 0 ? undoChange(whole, file) : undefined;
  const after = scan(code, file.path, whole ? undefined : headingsOf(file, "new"));
  const before = old
    ? scan([old.block], file.oldPath ?? file.path)
    : scan(shown, file.oldPath ?? file.path, headingsOf(file, "old"));

  const newLineOf = old?.newLineOf ?? [];
  for (const { kind, oldLine, newLine } of old ? [] : diffLines(file))
    if (kind === "context") newLineOf[oldLine] = newLine;
  // An unchanged line may be known for a secret only by a line that the change removes.
  for (const [oldLine, spans] of before.spans) {
    const line = newLineOf[oldLine];
    if (line) after.spans.set(line, union([...spans, ...(after.spans.get(line) ?? [])]));
  }

  const masked = mapLines(code, (text, line) => maskSecrets(text, after.spans.get(line) ?? []));
  return {
    code: masked,
    oldCode: mapLines(shown, (text, line) => {
      const newLine = newLineOf[line];
      const unchanged = newLine ? lineAt(masked, newLine) : undefined;
      return unchanged ?? maskSecrets(text, before.spans.get(line) ?? []);
    }),
    secrets: after.secrets,
    known: [...after.known, ...before.known],
  };
}

/** The same for a file on its own. One with no secret comes back as it is. */
export function redactWholeFile(text: string, path: string): string {
  const plain = text.replaceAll("\r\n", "\n");
  const found = findSecrets(plain, path);
  if (found.length === 0) return text;
  const known = found
    .filter(({ start, end, certainty }) => isSecretAnywhere(plain.slice(start, end), certainty))
    .map(({ start, end }) => plain.slice(start, end));
  return knownValueMasker(known)(maskSecrets(plain, found));
}

/** A weak password may be a word that the code also uses. */
const isSecretAnywhere = (value: string, certainty: Secret["certainty"]) =>
  certainty !== "possible" || (/\d/.test(value) && value.length >= 12);

/** The old version, and for each of its unchanged lines the number in the new one. */
function undoChange(whole: Block, file: ChangedFile) {
  const lines: string[] = [];
  const newLineOf: (number | undefined)[] = [undefined];
  let next = 1;
  const keepUpTo = (end: number) => {
    for (; next < end; next++) {
      lines.push(whole.lines[next - 1] ?? "");
      newLineOf.push(next);
    }
  };
  for (const { kind, text, newLine } of diffLines(file)) {
    keepUpTo(newLine);
    if (kind === "added") next++;
    if (kind === "removed") {
      lines.push(visibleText(text));
      newLineOf.push(undefined);
    }
  }
  keepUpTo(whole.lines.length + 1);
  return { block: { start: 1, lines }, newLineOf };
}

function headingsOf({ hunks }: ChangedFile, side: Side): Map<number | undefined, string> {
  return new Map(hunks.map(({ heading = "", lines }) => [lines[0]?.[`${side}Line`], heading]));
}

/** Reads the blocks as one text, each below its hunk's heading: that may be all that names its value. */
function scan(blocks: Block[], path: string, headings?: Map<number | undefined, string>) {
  const parts = blocks.map(({ start, lines }) =>
    start === 1 ? { start, lines } : { start, lines, above: [GAP, headings?.get(start) ?? ""] },
  );
  const rows = parts.flatMap(({ above = [], lines }) => above.concat(lines));
  const text = rows.join("\n");
  const found = findSecrets(text, path);
  const spans = new Map<number, Span[]>();
  const secrets: PlacedSecret[] = [];
  const known: string[] = [];
  if (found.length === 0) return { spans, secrets, known };

  const numbers = parts.flatMap(({ start, above = [], lines }) => [
    ...above.map(() => undefined),
    ...lines.map((_, offset) => start + offset),
  ]);
  let row = 0;
  let rowStart = 0;
  for (const { start, end, name, certainty } of found) {
    const value = text.slice(start, end);
    if (isSecretAnywhere(value, certainty)) known.push(value);
    let placed: PlacedSecret | undefined;
    for (; row < rows.length; row++) {
      const rowEnd = rowStart + (rows[row]?.length ?? 0);
      const line = numbers[row];
      if (line !== undefined && start <= rowEnd) {
        const span = {
          start: Math.max(0, start - rowStart),
          end: Math.min(end, rowEnd) - rowStart,
        };
        if (!spans.get(line)?.push(span)) spans.set(line, [span]);
        const mark = placed?.mark ?? markOf(value);
        placed = { name, certainty, line, span, mark, ...placed, endLine: line };
      }
      if (end <= rowEnd) break;
      rowStart = rowEnd + 1;
    }
    if (placed) secrets.push(placed);
  }
  return { spans, secrets, known };
}

function union(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}

function mapLines(blocks: Block[], change: (text: string, line: number) => string): Block[] {
  return blocks.map(({ start, lines }) => ({
    start,
    lines: lines.map((text, offset) => change(text, start + offset)),
  }));
}
