import { append } from "@codelens/findings/lists";
import type { ChangedFile, Side } from "@codelens/git";
import { contentHash } from "./hash.js";
import { type Block, diffLines, lineAt, visibleText } from "./lines.js";
import { findSecrets } from "./secrets/find-secrets.js";
import { isSecretAnywhere, maskSecrets } from "./secrets/redact.js";
import type { Secret, Span } from "./secrets/secret.js";

export interface PlacedSecret extends Pick<Secret, "name" | "certainty"> {
  line: number;
  endLine: number;
  /** Where it stands in its first line. */
  span: Span;
  digest: string;
}

/** Long enough to tell values apart, and too short to brute-force the secret. */
export function digestOf(value: string): string {
  return contentHash(value).slice(0, 4);
}

/** Between hunks. In YAML it also keeps one hunk's `kind` from applying to the next. */
const GAP = "---";

export interface Scan {
  /** By line. */
  spans: ReadonlyMap<number, Span[]>;
  secrets: PlacedSecret[];
  /** The values that are to be removed wherever else they stand. */
  known: string[];
}

/** A file's lines on both sides of the change. */
export interface Versions {
  /** The new version: all of it where it could be read, or else what the hunks show. */
  code: readonly Block[];
  /** What the hunks show of the old version. */
  oldCode: readonly Block[];
}

export function scanNewVersion(file: ChangedFile, { code }: Versions, isWhole: boolean): Scan {
  return scan(code, file.path, isWhole ? undefined : headingsOf(file, "new"));
}

/**
 * Removes the secrets of both versions, given the scan of the new one. Each is judged in its whole
 * text, since what makes a value a secret may stand far from it.
 */
export function redactFile(
  file: ChangedFile,
  { code, oldCode }: Versions,
  isWhole: boolean,
  after: Scan,
): Versions & Pick<Scan, "known"> {
  const old = isWhole && code[0] && file.hunks.length > 0 ? undoChange(code[0], file) : undefined;
  const before = old
    ? scan([old.block], file.oldPath ?? file.path)
    : scan(oldCode, file.oldPath ?? file.path, headingsOf(file, "old"));

  const newSpans = new Map(after.spans);
  const newLineOf = old?.newLineOf ?? [];
  for (const { kind, oldLine, newLine } of old ? [] : diffLines(file))
    if (kind === "context") newLineOf[oldLine] = newLine;
  // A removed line may be the only sign that an unchanged line holds a secret.
  for (const [oldLine, spans] of before.spans) {
    const line = newLineOf[oldLine];
    if (line) newSpans.set(line, union([...spans, ...(newSpans.get(line) ?? [])]));
  }

  const masked = mapLines(code, (text, line) => maskSecrets(text, newSpans.get(line) ?? []));
  return {
    code: masked,
    oldCode: mapLines(oldCode, (text, line) => {
      const newLine = newLineOf[line];
      const unchanged = newLine ? lineAt(masked, newLine) : undefined;
      return unchanged ?? maskSecrets(text, before.spans.get(line) ?? []);
    }),
    known: [...after.known, ...before.known],
  };
}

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
function scan(blocks: readonly Block[], path: string, headings?: Map<number | undefined, string>) {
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
        append(spans, line, span);
        const digest = placed?.digest ?? digestOf(value);
        placed = { name, certainty, line, span, digest, ...placed, endLine: line };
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
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}

export function mapLines(
  blocks: readonly Block[],
  change: (text: string, line: number) => string,
): Block[] {
  return blocks.map(({ start, lines }) => ({
    start,
    lines: lines.map((text, offset) => change(text, start + offset)),
  }));
}
