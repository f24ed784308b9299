import { Composer, type CST, Parser, type YAMLError } from "yaml";
import { type Fault, sentence, type Validator } from "./validator.js";

const MIN_CHARS_TO_CUT = 10_000;
const CONTEXT_LINES = 3;
const MAX_DEPTH = 400;
/** Each costs two parses of the file. */
const MAX_JOINS = 4;

const QUOTED_TO_LINE_END = /(?:"(?:\\[\s\S]|[^"\\])*"|'(?:''|[^'])*')[ \t]*(?:[,\]}#]|$)/my;

const FLOW_PART = /(?<=[\s,:[{])(?:"(?:\\.|[^"\\\n])*"|'[^'\n]*')|(?<=\s)#.*|[[\]{}]/g;

export const validator: Validator = {
  faultIn(text, _, changed) {
    // The parser reads about a megabyte a second, and most edits are sound.
    const isLarge = changed !== undefined && text.length >= MIN_CHARS_TO_CUT;
    return isLarge && errorsIn(excerpt(text, changed)).length === 0 ? undefined : firstFault(text);
  },
};

function errorsIn(text: string): YAMLError[] {
  const tokens = [...new Parser().parse(text)];
  // The composer recurses, and V8 aborts if it has to compile a regular expression on a full stack.
  if (levelsOf(tokens).length > MAX_DEPTH) throw new Error("a YAML file is nested too deeply.");
  // Most readers let a key stand twice, and the failsafe schema leaves every tag to them.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false });
  return [...composer.compose(tokens)].flatMap(({ errors }) => errors);
}

/** The tokens at each depth, down to `MAX_DEPTH`. */
function levelsOf(tokens: unknown[]): unknown[][] {
  const levels: unknown[][] = [];
  for (let level = tokens; level.length > 0 && levels.length <= MAX_DEPTH; ) {
    levels.push(level);
    level = level.flatMap((token) => {
      const { key, value, items = [] } = Object(token);
      return [key, value, ...items].filter(Boolean);
    });
  }
  return levels;
}

function firstFault(text: string, joins = 0): Fault | undefined {
  const errors = errorsIn(text).filter(
    ({ code, message }) =>
      !/^(TAG_|KEY_OVER|BAD_DIRECTIVE)/.test(code) && !message.startsWith("Comments must"),
  );
  const [first] = errors.sort((a, b) => a.pos[0] - b.pos[0]);
  if (!first) return undefined;
  const opening = first.message.startsWith("Missing closing") ? openingOf(text, first) : undefined;
  if (opening !== undefined && isClosedLater(text, opening)) return undefined;
  const joined = first.message.includes("sufficiently indented") && withFlowJoined(text);
  if (joined) return joins < MAX_JOINS ? firstFault(joined, joins + 1) : undefined;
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

/** The text with its first list or map that the parser gave up on joined into one line, if that is closed. */
function withFlowJoined(text: string): string | undefined {
  const start = levelsOf([...new Parser().parse(text)])
    .flat()
    .map((token) => token as CST.Token)
    .filter(
      (token) => token.type === "flow-collection" && !/[\]}]/.test(token.end[0]?.source ?? ""),
    )
    .reduce((first, { offset }) => Math.min(first, offset), text.length);
  let depth = 0;
  for (const { 0: part, index } of text.slice(start).matchAll(FLOW_PART)) {
    depth += Number(/^[[{]/.test(part)) - Number(/^[\]}]/.test(part));
    if (depth > 0) continue;
    const joined = text
      .slice(start, start + index)
      .replace(FLOW_PART, (each) => (each[0] === "#" ? " ".repeat(each.length) : each))
      .replaceAll("\n", " ");
    return text.slice(0, start) + joined + text.slice(start + index);
  }
  return undefined;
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
