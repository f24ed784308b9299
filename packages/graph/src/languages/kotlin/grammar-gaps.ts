const blank = (text: string) => " ".repeat(text.length);

const PROPERTY = /\bva[lr] [^()]*$/;
/** In the heading of a class, the grammar takes its body for a lambda that goes with the delegate. */
const DELEGATE = /(?<=[\w>]) by [\w.]+(?:\([^()\n]*\))?(?= \{)/g;
const LOOK_BACK = 200;

const ANNOTATION = String.raw`@[A-Z][\w.]*(?:\((?:[^()\n]|\([^()\n]*\))*\))?`;
const BEFORE_CONSTRUCTOR = new RegExp(`^${ANNOTATION}(?=\\s+(?:[a-z]+ )?constructor\\b)`, "gm");
/** Outside a class, the grammar often takes an annotated declaration for an annotated expression. */
const AT_TOP_LEVEL = new RegExp(`^(?:${ANNOTATION} ?)+`, "gm");

/** `@A(b) ` becomes the statement ` A(b);`, which names the same things. */
const asStatements = (annotations: string) =>
  annotations.replace(
    new RegExp(`(${ANNOTATION})( ?)`, "g"),
    (_, written, space) => ` ${written.slice(1)}${space && ";"}`,
  );

/** Rewrites what the grammar misreads with no error. Every position stays. */
export function withoutMisreadForms(text: string): string[] {
  const isProperty = (index: number) =>
    PROPERTY.test(text.slice(Math.max(0, index - LOOK_BACK), index).replace(/.*\n/s, ""));
  const plain = text.replace(DELEGATE, (all, index) => (isProperty(index) ? all : blank(all)));
  return [plain.replace(BEFORE_CONSTRUCTOR, blank).replace(AT_TOP_LEVEL, asStatements), plain];
}

/** The grammar wants a line's end or a semicolon after the last member of a class. */
export const withClosedMembers = (text: string) =>
  text
    .split("\n")
    .map((line) =>
      /\b(class|object|interface)\b/.test(line) ? line.replace(/(?<=[^\s{;,]) \}/g, ";}") : line,
    )
    .join("\n");
