import { type Blocks, unbalanced } from "./brackets.js";
import { blanked, type Lexicon, mask } from "./mask.js";
import { type Fault, type Omission, offsetOf, type Validator } from "./validator.js";

interface LexicalRules extends Lexicon {
  /** The ways to read a text, each with the same offsets. A fault counts if all of them have one. */
  readings?(text: string): string[];
  /** Matches, with the line end before it, a line that starts a top-level declaration. Only the edited ones are read at first. */
  declaration?: RegExp;
  blocks?: Blocks;
  /** Checks masked code whose brackets match. */
  faultInCode?(code: string): Fault | undefined;
  /** What may be missing at the end of a line. */
  separators?: string[];
  /** The lines that certainly need a separator, where that is not all. */
  separated?: RegExp;
}

/** A line that ends in a value, above one that starts something new. */
const UNSEPARATED =
  /^([ \t]*)(?=\S)(?:.*(?:[\w")\]}]|\+\+|--|\w\?))(?=[ \t]*\n(?:[ \t]*\n)*([ \t]*)[\w"$@#*)\]}])/gm;

/** Finds what no version of a language allows: a string, comment or bracket that does not end. */
export function lexicalValidator(rules: LexicalRules): Validator {
  const {
    readings = (text) => [text],
    declaration,
    blocks,
    faultInCode,
    separators = [],
    separated,
  } = rules;
  function faultFrom(text: string, edit: number): Fault | undefined {
    const faults = readings(text).map((reading) => {
      const code = mask(reading, rules);
      if (typeof code !== "string") return code;
      return unbalanced({ text, code, edit }, blocks) ?? faultInCode?.(code);
    });
    return faults.includes(undefined) ? undefined : faults[0];
  }
  return {
    faultIn(text, _, changed) {
      if (!changed) return faultFrom(text, 0);
      const [from = 0, to = 0] = [changed[0], changed.at(-1)].map((line) =>
        offsetOf(text, line ?? 1),
      );
      const starts = declaration
        ? [...text.matchAll(declaration)].map(({ index }) => index + 1)
        : [];
      const excerpt = text.slice(
        starts.findLast((at) => at < from),
        starts.find((at) => at > to),
      );
      return excerpt === text || faultFrom(excerpt, 0) ? faultFrom(text, from) : undefined;
    },
    omissionsIn(text) {
      const [reading = text, ...others] = readings(text);
      const code = mask(reading, rules);
      if (typeof code !== "string" || others.length > 0) return [];
      return [...code.matchAll(UNSEPARATED)].flatMap(
        ({ 0: line, 1: own = "", 2: next = "", index }): Omission[] =>
          next.length > own.length || separated?.test(line) === false
            ? []
            : separators.map((separator) => ({ at: index + line.length, separator })),
      );
    },
  };
}

/** The text with only the first branch of each `#if`, and with only the last. */
export function branchReadings(source: string): string[] {
  // A guard against a second inclusion always holds the first time.
  const text = source.replace(/^#ifndef +(\w+)(?=.*\n+# *define +\1\b)/m, blanked);
  if (!/^[ \t]*#[ \t]*if/m.test(text)) return [text];
  return [false, true].map((takesElse) => {
    const taken: boolean[] = [];
    const lines = text.split("\n").map((line) => {
      const directive = /^\s*#\s*(if|elif|else|endif)/.exec(line)?.[1];
      const isOuterTaken = (directive === "if" ? taken.at(-1) : taken.at(-2)) ?? true;
      if (directive && directive !== "if") taken.pop();
      if (directive && directive !== "endif")
        taken.push(isOuterTaken && directive === (takesElse ? "else" : "if"));
      return directive || taken.at(-1) !== false ? line : blanked(line);
    });
    return lines.join("\n");
  });
}
