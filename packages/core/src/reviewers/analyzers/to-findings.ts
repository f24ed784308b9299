import type { Evidence, Finding } from "@codelens/findings";
import { whyWithheld } from "@codelens/git/files";
import { findingPlacer, salted } from "../../findings/anchor/place.js";
import { type LineRange, lineAt, lineNumbers } from "../../input/lines.js";
import type { ReviewInput } from "../../input/read-input.js";
import { emptySource } from "../../input/repository-files.js";
import { describeResult, isAboutSecret, ruleName } from "./describe-result.js";
import { oneLine } from "./read/one-line.js";
import type { ProposedFix, Result } from "./read/run.js";

export const MAX_RELATED = 5;

/** A result that concerns the change and passed the check. Its paths are the repository's. */
export interface Kept {
  tool: string;
  result: Result;
  /** Absent where it is about the whole file. */
  range?: LineRange;
  inDiff: boolean;
}

/** A finding, with what else is known of it until duplicates are merged and fixes tried. */
export interface Imported {
  finding: Finding;
  weaknesses: number[];
  isWholeFile: boolean;
  proposal?: ProposedFix;
  /** Whether an analyzer found a secret in these lines of its file. */
  holdsSecret(lines: LineRange): boolean;
}

/** Makes findings of the results in one file, with no secret in them. */
export function toFindings(path: string, kept: Kept[], input: ReviewInput): Imported[] {
  const { sources, change, redact } = input;
  const source = sources.get(path) ?? emptySource(path);
  const place = findingPlacer(source);
  // An encrypted file has no source, so its attributes are in the change alone.
  const changed = sources.get(path)?.file ?? change.files.find((each) => each.path === path);
  const isWithheld = whyWithheld(changed ?? source.file) !== undefined;
  const secretResults = new Set(kept.filter(({ tool, result }) => isAboutSecret(tool, result)));
  const ourSecrets = new Set(source.secrets.flatMap(numbersIn));
  const theirSecrets = new Set(
    [...secretResults].flatMap(({ range }) => (range ? numbersIn(range) : [])),
  );
  const digests = new Map(source.secrets.map(({ line, digest }) => [line, digest]));

  return kept.map((each): Imported => {
    const { tool, result, range, inDiff } = each;
    const isNearSecret = range
      ? numbersIn(range).some((line) => ourSecrets.has(line) || theirSecrets.has(line))
      : ourSecrets.size > 0;
    const secrecy = secretResults.has(each)
      ? "is-secret"
      : isWithheld || isNearSecret
        ? "near-secret"
        : undefined;
    const rule = ruleName(tool, result, redact);
    const words = describeResult(tool, result, secrecy, redact);
    const { line = 1, endLine = line } = range ?? {};
    // By its first line alone, so that it is the same whichever of its lines a change touches.
    const subject = range ? undefined : `${oneLine(result.part ?? "", redact)} ${words.title}`;
    const { fingerprint } = place(rule, { line, endLine: line }, subject);
    const { excerpt, ...placed } = place(rule, { line, endLine });
    const showsSecret = excerpt?.lines.some((_, offset) =>
      theirSecrets.has(excerpt.startLine + offset),
    );
    return {
      finding: {
        ...placed,
        // The line is redacted, and a baseline must not accept the next value to stand there.
        fingerprint: salted(fingerprint, range && digests.get(line)),
        inDiff,
        ...(range && excerpt && !showsSecret && { excerpt }),
        source: "analyzer",
        severity: result.severity,
        ...words,
        evidence: secrecy ? [] : evidenceOf(result, input),
      },
      weaknesses: result.weaknesses,
      isWholeFile: !range,
      proposal: secrecy ? undefined : result.fix,
      holdsSecret: (lines) => numbersIn(lines).some((number) => theirSecrets.has(number)),
    };
  });
}

const numbersIn = ({ line, endLine }: LineRange) => lineNumbers(line, endLine);

function evidenceOf({ related }: Result, { files, redact }: ReviewInput): Evidence[] {
  return related.flatMap(({ path: file = "", line = 0, message }) => {
    const source = files.sendable(file);
    if (!source || lineAt(source.code, line) === undefined) return [];
    const isSecret = source.secrets.some((secret) => secret.line <= line && line <= secret.endLine);
    return [{ file, line, note: (!isSecret && oneLine(message, redact)) || "Related code" }];
  });
}
