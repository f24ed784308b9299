/**
 * Tells that a text is certainly not in its language. A grammar's rejection does not, since grammars
 * lag behind their languages. Texts have `\n` for line ends.
 */
export interface Validator {
  /** `changed` are the numbers of the edited lines. They only say where to look first. */
  faultIn(text: string, path: string, changed?: readonly number[]): Fault | undefined;
  /** The places where a separator may have been forgotten. One counts if the grammar accepts the text with it. */
  omissionsIn?(text: string): Omission[];
}

export interface Fault {
  /** An offset in the text. */
  at: number;
  /** A sentence. */
  problem: string;
}

export interface Omission {
  at: number;
  separator: string;
}

/** Validators are loaded on first use, since some are whole parsers. */
export interface ValidatorEntry {
  name: string;
  paths: RegExp;
  /** Whether it is exact, and is asked even about a text that no grammar has rejected. */
  isExact?: boolean;
  /** A text of more characters would take too long. */
  maxChars?: number;
  load(): Promise<{ validator: Validator }>;
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export function offsetOf(text: string, line: number): number {
  let at = 0;
  for (let left = line - 1; left > 0; left--) at = text.indexOf("\n", at) + 1 || text.length;
  return at;
}

/** The first line of a parser's message. The rest quotes the file. */
export function sentence(message: string): string {
  const [line = ""] = message.split("\n", 1);
  return `${line.charAt(0).toUpperCase()}${line.slice(1).replace(/\.$/, "")}.`;
}
