import type { ChangedFile, DiffLine } from "@codelens/git";
import { contentHash } from "./hash.js";
import {
  blockOfText,
  blocksOfHunks,
  diffLines,
  lineAt,
  lineNumbers,
  visibleText,
} from "./lines.js";
import {
  mapLines,
  type PlacedSecret,
  redactFile,
  type Scan,
  scanNewVersion,
  type Versions,
} from "./redact-file.js";
import { mayHoldSecret } from "./secrets/find-secrets.js";
import { knownValueMasker, type Redact, redactText, sharedPieceMatcher } from "./secrets/redact.js";

/**
 * A file as the rest of the review sees it, with its secrets removed. Finding them is most of the
 * cost of a review with no model, so each scan waits until something needs its result.
 */
export class SourceFile implements Versions {
  /** Only for checks. Its text must never be sent or shown. */
  readonly unredacted: Versions;
  /** Whether `code` is the whole file. */
  readonly isWhole: boolean;
  readonly added: ReadonlySet<number>;
  /** Added lines, and the lines on either side of a plain removal. */
  readonly touched: ReadonlySet<number>;
  private hash?: string;
  private newScan?: Scan;
  private redacted?: ReturnType<typeof redactFile>;
  private masked?: Versions & { mask: Redact };

  /** `text` is the new version, where it could be read. `masker` knows the secrets of all files. */
  constructor(
    readonly file: ChangedFile,
    private readonly text: string | undefined,
    private readonly masker: () => Redact,
  ) {
    const lines = diffLines(file);
    const whole = text === undefined ? [] : [blockOfText(text)];
    // They differ if the file was saved after the capture, or if git converts its content.
    const agrees = ({ kind, newLine, text }: DiffLine) =>
      kind === "removed" || lineAt(whole, newLine) === visibleText(text);
    this.isWhole = text !== undefined && lines.every(agrees);
    this.unredacted = {
      code: this.isWhole ? whole : blocksOfHunks(file, "new"),
      oldCode: blocksOfHunks(file, "old"),
    };
    const added = new Set(lines.flatMap(({ kind, newLine }) => (kind === "added" ? newLine : [])));
    const besideRemovals = lines.flatMap(({ kind, newLine }) =>
      kind === "removed" && !added.has(newLine) ? [newLine - 1, newLine] : [],
    );
    this.added = added;
    this.touched = new Set([...added, ...besideRemovals]);
  }

  get code() {
    return this.mask().code;
  }

  get oldCode() {
    return this.mask().oldCode;
  }

  /** Set when `code` is the whole file. */
  get contentHash(): string | undefined {
    if (this.isWhole) this.hash ??= contentHash(this.text ?? "");
    return this.hash;
  }

  /** Those of the new version. */
  get secrets(): readonly PlacedSecret[] {
    return this.scanNew().secrets;
  }

  /** The secret values of either version that are to be removed from all files. */
  get knownValues(): readonly string[] {
    return this.redact().known;
  }

  /** Use this, and never the line's own text, which still holds its secrets. */
  textOf({ kind, oldLine, newLine }: Omit<DiffLine, "text">): string {
    return (kind === "removed" ? lineAt(this.oldCode, oldLine) : lineAt(this.code, newLine)) ?? "";
  }

  hasAddedLine({ line, endLine = line }: { line: number; endLine?: number }): boolean {
    return lineNumbers(line, endLine).some((number) => this.added.has(number));
  }

  /** False where no added line holds a secret that would be reported. It is cheaper than `secrets`. */
  mayAddSecret(): boolean {
    const [whole] = this.isWhole ? this.unredacted.code : [];
    return (
      this.added.size > 0 && (!whole || mayHoldSecret(whole.lines, this.added, this.file.path))
    );
  }

  /** Whether the pattern matches anywhere in the text that a scan would read. */
  matches(pattern: RegExp): boolean {
    const texts = this.file.hunks.flatMap(({ heading = "", lines }) => [
      { text: heading },
      ...lines,
    ]);
    return [{ text: this.text ?? "" }, ...texts].some(({ text }) => pattern.test(text));
  }

  private scanNew() {
    this.newScan ??= scanNewVersion(this.file, this.unredacted, this.isWhole);
    return this.newScan;
  }

  private redact() {
    this.redacted ??= redactFile(this.file, this.unredacted, this.isWhole, this.scanNew());
    return this.redacted;
  }

  private mask(): Versions {
    const mask = this.masker();
    if (this.masked?.mask !== mask) {
      const { code, oldCode } = this.redact();
      this.masked = { mask, code: mapLines(code, mask), oldCode: mapLines(oldCode, mask) };
    }
    return this.masked;
  }
}

/** Beyond these, scanning every file costs less than ruling files out for each text. */
const MAX_SEARCHES = 20;
const MAX_SEARCHED_CHARS = 1000;

/** Collects the secrets of all open files, since a value found in one may appear unlabelled in another. */
export class Redactor {
  private readonly unscanned = new Set<SourceFile>();
  private readonly values = new Set<string>();
  private mask = knownValueMasker([]);
  private searches = 0;

  /** `text` is the new version, where it could be read. */
  open(file: ChangedFile, text?: string): SourceFile {
    const source = new SourceFile(file, text, () => this.collectSecretsOf(this.unscanned));
    this.unscanned.add(source);
    return source;
  }

  /** Removes all secrets from any other text, those of the open files included. */
  readonly redact = (text: string): string => redactText(this.maskKnown(text));

  /** Removes those of the open files alone. */
  readonly maskKnown = (text: string): string =>
    this.collectSecretsOf(this.filesToScanFor(text))(text);

  private filesToScanFor(text: string): Iterable<SourceFile> {
    if (this.unscanned.size === 0 || text.length > MAX_SEARCHED_CHARS) return this.unscanned;
    if (++this.searches > MAX_SEARCHES) return this.unscanned;
    const pieces = sharedPieceMatcher(text);
    return pieces ? [...this.unscanned].filter((source) => source.matches(pieces)) : [];
  }

  private collectSecretsOf(sources: Iterable<SourceFile>) {
    const known = this.values.size;
    for (const source of sources) {
      for (const value of source.knownValues) this.values.add(value);
      this.unscanned.delete(source);
    }
    if (this.values.size > known) this.mask = knownValueMasker(this.values);
    return this.mask;
  }
}
