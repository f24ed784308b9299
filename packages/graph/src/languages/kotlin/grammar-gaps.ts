const blank = (text: string) => " ".repeat(text.length);

const PROPERTY = /\bva[lr] [^()]*$/;
/** In the heading of a class, the grammar takes its body for a lambda that goes with the delegate. */
const DELEGATE = /(?<=[\w>]) by [\w.]+(?:\([^()\n]*\))?(?= \{)/g;
const LOOK_BACK = 200;

/** Blanks out what the grammar misreads with no error. Every position stays. */
export function withoutMisreadForms(text: string): string[] {
  const isProperty = (index: number) =>
    PROPERTY.test(text.slice(Math.max(0, index - LOOK_BACK), index).replace(/.*\n/s, ""));
  return [
    text
      .replace(DELEGATE, (all, index) => (isProperty(index) ? all : blank(all)))
      .replace(/\bannotation(?= class )/g, blank),
  ];
}

/** The grammar wants a line's end or a semicolon after the last member of a class. */
export const withClosedMembers = (text: string) =>
  text
    .split("\n")
    .map((line) =>
      /\b(class|object|interface)\b/.test(line) ? line.replace(/(?<=[^\s{;,]) \}/g, ";}") : line,
    )
    .join("\n");
