import { Composer, Parser, type YAMLError } from "yaml";
import { type Fault, sentence, type Validator } from "./validator.js";

const MIN_CHARS_TO_CUT = 10_000;
const CONTEXT_LINES = 3;
const MAX_DEPTH = 400;

const QUOTED_TO_LINE_END = /(?:"(?:\\[\s\S]|[^"\\])*"|'(?:''|[^'])*')[ \t]*(?:[,\]}#]|$)/my;

export const validator: Validator = {
  faultIn(text, _, changed) {
    // The parser reads about a megabyte a second, and most edits are sound.
    const isLarge = changed !== undefined && text.length >= MIN_CHARS_TO_CUT;
    return isLarge && errorsIn(excerpt(text, changed)).length === 0 ? undefined : firstFault(text);
  },
};

function errorsIn(text: string): YAMLError[] {
  const tokens = [...new Parser().parse(text)];
  if (isTooDeep(tokens)) throw new Error("a YAML file is nested too deeply.");
  // Most readers let a key stand twice, and the failsafe schema leaves every tag to them.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false });
  return [...composer.compose(tokens)].flatMap(({ errors }) => errors);
}

/** The composer recurses, and V8 aborts if it has to compile a regular expression on a full stack. */
function isTooDeep(tokens: unknown[]): boolean {
  let level = tokens;
  for (let depth = 0; level.length > 0 && depth < MAX_DEPTH; depth++)
    level = level.flatMap((token) => {
      const { key, value, items = [] } = Object(token);
      return [key, value, ...items].filter(Boolean);
    });
  return level.length > 0;
}

function firstFault(text: string): Fault | undefined {
  const errors = errorsIn(text).filter(
    ({ code, message }) =>
      !/^(TAG_|KEY_OVER|BAD_DIRECTIVE)/.test(code) && !message.startsWith("Comments must"),
  );
  const [first] = errors.sort((a, b) => a.pos[0] - b.pos[0]);
  if (!first) return undefined;
  const opening = first.message.startsWith("Missing closing") ? openingOf(text, first) : undefined;
  if (opening === undefined ? isShallowFlow(text, first) : isClosedLater(text, opening))
    return undefined;
  return { at: opening ?? first.pos[0], problem: sentence(first.message) };
}

/** The parser points at where it gave up on a quoted value. */
function openingOf(text: string, { pos: [end], message }: YAMLError): number {
  const quote = message.includes('"') ? '"' : "'";
  const starts = text
    .slice(0, end)
    .matchAll(new RegExp(`(?<=(?:^|[:,[{-])[ \\t]{0,80})${quote}(?!${quote})`, "gm"));
  return [...starts].at(-1)?.index ?? end;
}

// libyaml, which most programs use, does not ask the later lines of a quoted value or a list to be indented.
function isClosedLater(text: string, opening: number): boolean {
  QUOTED_TO_LINE_END.lastIndex = opening;
  return QUOTED_TO_LINE_END.test(text);
}

function isShallowFlow(text: string, { message }: YAMLError): boolean {
  const count = (mark: string) => text.split(mark).length;
  return (
    message.includes("sufficiently indented") &&
    count("[") === count("]") &&
    count("{") === count("}")
  );
}

/** The lines around the changed ones, and the keys above them. */
function excerpt(text: string, changed: readonly number[]): string {
  const lines = text.split("\n");
  const wanted = new Set<number>();
  for (const line of changed)
    for (let near = -CONTEXT_LINES; near <= CONTEXT_LINES; near++) wanted.add(line - 1 + near);
  let depth = 0;
  const kept = lines.reduceRight((found: string[], line, index) => {
    const indent = line.search(/\S/);
    if (indent < 0 || line[indent] === "#" || !(wanted.has(index) || indent < depth)) return found;
    depth = indent;
    found.push(line);
    return found;
  }, []);
  return kept.reverse().join("\n");
}
