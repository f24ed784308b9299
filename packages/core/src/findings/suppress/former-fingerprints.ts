import type { Finding } from "@codelens/findings";
import { shortHash } from "../../input/hash.js";
import { collapseSpaces, diffLines, lineAt, visibleText } from "../../input/lines.js";
import { digestOf, type PlacedSecret } from "../../input/redact-file.js";
import { maskSecrets } from "../../input/secrets/redact.js";
import type { Span } from "../../input/secrets/secret.js";
import type { SourceFile } from "../../input/source-file.js";

const MAX_SECRETS_IN_LINE = 4;
const MAX_LINE_LENGTH = 2000;
const MAX_ENDS = 16;
const MAX_REPEATS = 20;

/**
 * A fingerprint hashes the redacted line, and how many lines before it read the same. So it changes
 * when a release redacts more. These are the fingerprints that earlier releases gave.
 */
export function formerFingerprints(source: SourceFile): (finding: Finding) => string[] {
  const rows = diffLines(source.file).filter(({ kind }) => kind !== "removed");
  const texts = new Map(rows.map(({ newLine, text }) => [newLine, visibleText(text)]));
  const lines = new Map<number, { secrets: PlacedSecret[]; copies: number; earlier: number }>();
  const seen = new Map<string, number>();
  for (const secret of source.secrets) {
    const copies = seen.get(secret.digest) ?? 0;
    seen.set(secret.digest, copies + 1);
    if (!lines.get(secret.line)?.secrets.push(secret))
      lines.set(secret.line, { secrets: [secret], copies, earlier: lines.size });
  }

  return ({ rule, file, line }) => {
    const { secrets = [], copies = 0, earlier = 0 } = lines.get(line) ?? {};
    const text = texts.get(line);
    if (
      text === undefined ||
      text.length > MAX_LINE_LENGTH ||
      secrets.length === 0 ||
      secrets.length > MAX_SECRETS_IN_LINE
    )
      return [];
    const fingerprints: string[] = [];
    const spans = secrets.map(({ span }) => span);
    for (const removed of [...subsetsOf(spans), ...alternativeEnds(text, spans)]) {
      // What was not found in this line may have been removed as a value known from another.
      const codes = [maskSecrets(text, removed), lineAt(source.code, line) ?? ""].map(
        collapseSpaces,
      );
      const digests = removed.map(({ start, end }) => digestOf(text.slice(start, end))).join("");
      // A further copy of an accepted line is a new finding, so the count starts at its copies.
      for (let repeats = copies; repeats <= Math.min(earlier, MAX_REPEATS); repeats++) {
        const placed = codes.map((code) => shortHash(rule, file, code, repeats));
        if (rule === "secret") fingerprints.push(...placed.map((each) => shortHash(each, digests)));
        else if (removed.length < secrets.length) fingerprints.push(...placed.slice(0, 1));
      }
    }
    return fingerprints;
  };
}

/** Earlier releases ended some values at punctuation inside or after them. */
function alternativeEnds(text: string, [span, ...others]: Span[]): Span[][] {
  if (!span || others.length > 0) return [];
  const { start, end } = span;
  const word = text.slice(start, end + text.slice(end).search(/[\s"'`]|$/));
  const breaks = [...word.matchAll(/[^\w+/!@#$%*~^.-]/g)].slice(0, MAX_ENDS);
  return [...breaks.map(({ index }) => index), word.length].map((length) => [
    { start, end: start + length },
  ]);
}

function subsetsOf(spans: Span[]): Span[][] {
  return spans.reduce<Span[][]>(
    (subsets, span) => subsets.flatMap((subset) => [subset, [...subset, span]]),
    [[]],
  );
}
