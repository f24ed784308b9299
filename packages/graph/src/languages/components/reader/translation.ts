import { partitionPoint } from "@codelens/findings/lists";
import type { Translation } from "../../../resolve/language.js";
import { masked } from "../../typescript/code-text.js";
import { partOf, type Span } from "./markup.js";

/** What a tag gives its component. With no `name`, it is a spread; with no `value`, plain text. */
export interface Prop {
  name?: string;
  at: number;
  value?: Span;
}

const NAME = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;

/**
 * Writes the TypeScript that a component stands for: its scripts, and then its markup as the default export.
 *
 *     export default function (props: {}) {
 *       for (const task of (tasks)) { Card({ title: (task.title) }); }
 *     }
 *
 * Each piece gets rows of its own, which lead back to its place in the file.
 */
export class CodeWriter {
  private readonly lines: string[] = [];
  private readonly rows: number[] = [];
  private readonly lineStarts = [0];

  constructor(private readonly source: string) {
    for (const { index } of source.matchAll(/\n/g)) this.lineStarts.push(index + 1);
  }

  /** Writes code from the file, between some of our own. */
  write({ text, at }: Span, before = "", after = ""): void {
    let row = partitionPoint(this.lineStarts, (start) => start <= at) - 1;
    for (const line of (before + text).split("\n")) {
      this.lines.push(line);
      this.rows.push(row++);
    }
    // The code may end in a comment.
    if (after) this.add(after);
  }

  /** Writes code of our own, which counts as part of the last row. */
  add(code: string): void {
    this.lines.push(code);
    this.rows.push(this.rows.at(-1) ?? 0);
  }

  expression(code: Span | undefined): void {
    if (code?.text.trim()) this.write(code, "(", ");");
  }

  /** A use of a name that the markup spells in its own way. */
  name(text: string, at: number): void {
    if (text.split(".").every((part) => NAME.test(part))) this.expression({ text, at });
  }

  /** Binds the names in a list of patterns, for the rest of the block. */
  declare(patterns: Span | undefined): void {
    if (!patterns?.text.trim()) return;
    const annotation = masked(patterns.text, "top").indexOf(":");
    this.write(annotation < 0 ? patterns : partOf(patterns, 0, annotation), "let [", "] = [];");
  }

  /** Opens a block. The first of `patterns` is the item, and the others are keys and indexes. */
  loop(patterns: Span, items: Span): void {
    const { index: end = patterns.text.length } = /[,:]/.exec(masked(patterns.text, "top")) ?? {};
    const item = partOf(patterns, 0, end);
    this.write(item, item.text.trim() ? "for (const " : "for (const []");
    this.write(items, "of (", ")) {");
    if (patterns.text[end] === ",") this.declare(partOf(patterns, end + 1));
  }

  /** A tag is a call of its component. One whose name is no identifier has only its expressions. */
  tag(component: Span, props: Prop[]): void {
    if (!component.text.split(".").every((part) => NAME.test(part))) {
      for (const { value } of props) this.expression(value);
      return;
    }
    this.write(component, "", "({");
    for (const { name, at, value } of props) {
      const key = name === undefined ? "..." : `${NAME.test(name) ? name : JSON.stringify(name)}:`;
      this.write({ text: key, at });
      if (value?.text.trim()) this.write(value, "(", "),");
      else this.add('"",');
    }
    this.add("});");
  }

  /** Ends the scripts, and writes the component. It spans the whole file. */
  component(writeMarkup: () => void): Pick<Translation, "text" | "rows"> {
    this.add(";");
    this.write({ text: "export default function (props: {}) {{", at: 0 });
    writeMarkup();
    this.write({ text: "}}", at: Math.max(0, this.source.trimEnd().length - 1) });
    return { text: this.lines.join("\n"), rows: this.rows };
  }
}
