/** One thing of ours in one file. */
export interface Part {
  file: string;
  what: string;
  /** The file's new text, or the same. Throws a `FileRefusal`. An absent file is an empty text. */
  edit(text: string): string | Promise<string>;
  /** What the user can do in its place. */
  byHand: string;
  /** The mode of a new file. */
  newMode?: number;
}
