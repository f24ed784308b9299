import type { ChangedFile } from "@codelens/git";
import { knownValueMasker, redactText, sharedPieceMatcher } from "./secrets/redact.js";
import { SourceFile } from "./source-file.js";

/** Beyond these, scanning every file costs less than ruling files out for each text. */
const MAX_SEARCHES = 20;
const MAX_SEARCHED_CHARS = 1000;

/** Knows the secrets of all the files that it opens: one found by its name may stand elsewhere without it. */
export class Redactor {
  private readonly unscanned = new Set<SourceFile>();
  private readonly values = new Set<string>();
  private mask = knownValueMasker([]);
  private searches = 0;

  /** `text` is the new version, where it could be read. */
  open(file: ChangedFile, text?: string): SourceFile {
    const source = new SourceFile(file, text, () => this.learnFrom(this.unscanned));
    this.unscanned.add(source);
    return source;
  }

  /** Removes all secrets from any other text, those of the open files included. */
  readonly redact = (text: string): string => redactText(this.maskKnown(text));

  /** Removes those of the open files alone. */
  readonly maskKnown = (text: string): string => this.learnFrom(this.mayKnow(text))(text);

  private mayKnow(text: string): Iterable<SourceFile> {
    if (this.unscanned.size === 0 || text.length > MAX_SEARCHED_CHARS) return this.unscanned;
    if (++this.searches > MAX_SEARCHES) return this.unscanned;
    const pieces = sharedPieceMatcher(text);
    return pieces ? [...this.unscanned].filter((source) => source.matches(pieces)) : [];
  }

  private learnFrom(sources: Iterable<SourceFile>) {
    const known = this.values.size;
    for (const source of sources) {
      for (const value of source.knownValues) this.values.add(value);
      this.unscanned.delete(source);
    }
    if (this.values.size > known) this.mask = knownValueMasker(this.values);
    return this.mask;
  }
}
