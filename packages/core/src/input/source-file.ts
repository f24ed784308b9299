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

type Masker = (text: string) => string;

/**
 * A file as the rest of the review sees it, with its secrets removed. Finding them is most of the
 * cost of a review with no model, so each scan waits until something needs its result.
 */
export class SourceFile implements Versions {
  /** For decisions alone. No text from here may be sent or shown. */
  readonly unredacted: Versions;
  /** Whether `code` is the whole file. */
  readonly isWhole: boolean;
  readonly added: ReadonlySet<number>;
  /** Added lines, and the lines on either side of a plain removal. */
  readonly touched: ReadonlySet<number>;
  private hash?: string;
  private newScan?: Scan;
  private redacted?: ReturnType<typeof redactFile>;
  private masked?: Versions & { mask: Masker };

  /** `text` is the new version, where it could be read. `masker` knows the secrets of all files. */
  constructor(
    readonly file: ChangedFile,
    private readonly text: string | undefined,
    private readonly masker: () => Masker,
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
