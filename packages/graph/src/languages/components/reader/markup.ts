import { closingBracket } from "../../typescript/code-text.js";

/** A piece of the file, with its offset. */
export interface Span {
  text: string;
  at: number;
}

export interface Attribute {
  /** Empty for one that is only an expression in braces. */
  name: string;
  at: number;
  value?: Span;
  /** What its value holds in braces, where those mark code. */
  expressions: Span[];
}

export interface Element {
  name: string;
  at: number;
  attributes: Attribute[];
  children: Child[];
  /** The content of an element that holds no markup, such as a script. */
  raw?: Span;
}

/** An element, or the code of an interpolation. */
export type Child = Element | Span;

export interface MarkupRules {
  /** Code stands in double braces in text, or in single braces in text and in tags. */
  braces: "double" | "single";
  /** Whether an element at the top of the file holds no markup. Scripts and styles never do. */
  isRawBlock?(element: Element): boolean;
}

const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
/** What lies deeper counts as flat, which bounds all recursion. */
const MAX_DEPTH = 200;

export const isElement = (child: Child): child is Element => "name" in child;

export const attributeOf = ({ attributes }: Element, name: string) =>
  attributes.find((each) => each.name === name);

export const partOf = ({ text, at }: Span, start: number, end?: number): Span => ({
  text: text.slice(start, end),
  at: at + start,
});

/** The elements and interpolations at the top of a file. Plain text and comments are left out. */
export const parseMarkup = (text: string, rules: MarkupRules): Child[] =>
  new MarkupParser(text, rules).parse();

/** An HTML parser would not do: code in braces may hold quotes and angle brackets, and names keep their case. */
class MarkupParser {
  private at = 0;
  private readonly top: Child[] = [];
  private readonly open: Element[] = [];

  constructor(
    private readonly text: string,
    private readonly rules: MarkupRules,
  ) {}

  parse(): Child[] {
    const next = /<!--|<(\/?)([A-Za-z][^\s/<>{]*)|\{\{?/g;
    const isDouble = this.rules.braces === "double";
    for (;;) {
      next.lastIndex = this.at;
      const found = next.exec(this.text);
      if (!found) return this.top;
      const [token, slash, name] = found;
      const siblings = this.open.at(-1)?.children ?? this.top;
      this.at = next.lastIndex;
      if (token === "<!--") this.upTo("-->");
      else if (name && slash) this.close(name);
      else if (name) siblings.push(this.element(name, found.index));
      else if (!isDouble) siblings.push(this.inBraces(found.index));
      else if (token === "{{") siblings.push(this.upTo("}}"));
    }
  }

  private element(name: string, at: number): Element {
    const element: Element = { name, at, attributes: [], children: [] };
    while (this.take(/(?:\s|\/(?![>/*])|\/\/.*|\/\*[\s\S]*?(?:\*\/|$))*/y) !== undefined) {
      if (this.at >= this.text.length || this.take(/\/>/y)) return element;
      if (this.take(/>/y)) break;
      element.attributes.push(this.attribute());
    }
    const isRaw =
      name === "script" ||
      name === "style" ||
      (this.open.length === 0 && this.rules.isRawBlock?.(element));
    if (isRaw) element.raw = this.upTo(`</${name}`);
    else if (!VOID.test(name) && this.open.length < MAX_DEPTH) this.open.push(element);
    return element;
  }

  private attribute(): Attribute {
    const { at, text } = this;
    const hasCode = this.rules.braces === "single";
    if (hasCode && text[at] === "{") return { name: "", at, expressions: [this.inBraces(at)] };
    const name = this.take(/[^\s][^\s=/>]*/y) ?? "";
    if (!this.take(/\s*=\s*/y)) return { name, at, expressions: [] };
    const quote = this.take(/["']/y);
    const start = this.at;
    const expressions: Span[] = [];
    const plain = quote === '"' ? /[^"{]*/y : quote ? /[^'{]*/y : /(?:[^\s/>{]|\/(?!>))*/y;
    for (this.take(plain); text[this.at] === "{"; this.take(plain)) {
      if (hasCode) expressions.push(this.inBraces(this.at));
      else this.at++;
    }
    const value = { text: text.slice(start, this.at), at: start };
    if (quote) this.at++;
    return { name, at, value, expressions };
  }

  /** Also closes those inside it, as `</ul>` does an `<li>`. */
  private close(name: string): void {
    const depth = this.open.findLastIndex((each) => each.name === name);
    if (depth >= 0) this.open.length = depth;
  }

  private inBraces(start: number): Span {
    const end = closingBracket(this.text, start);
    this.at = end + 1;
    return { text: this.text.slice(start + 1, end), at: start + 1 };
  }

  private upTo(mark: string): Span {
    const { at, text } = this;
    const found = text.indexOf(mark, at);
    const end = found < 0 ? text.length : found;
    this.at = end + mark.length;
    return { text: text.slice(at, end), at };
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }
}
