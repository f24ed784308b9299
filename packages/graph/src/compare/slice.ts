/** A block longer than this is cut down to the children that are wanted. */
const MAX_WHOLE_LINES = 30;

const IMPORT =
  /^\s*(<\?php|import|from\s.*\simport|package|use|using|pub use|namespace\s.*;|require(_relative)?|#\s*include|export\s+((type\s+)?[*{]|default\s+\w+;?\s*$)|module\.exports\s*=\s*[\w{]|__all__)(?<=\W|\b)|^(const|let|var)\b.*\brequire\(/;
/** At a block's own depth, these go on with it or close it. */
const CONTINUES =
  /^\s*([)\]}>{?:|&]|\.(?!\.)|<\/|\/>|(end|extends|else|elif|elsif|except|finally|rescue|ensure|when|where)\b)/;
const COMMENT = /^(\/\/|\/\*|\*(\/|\s|$)|#(?!\[|\s*include|\w.*[({]\s*$))/;
/** A template's placeholder that holds other templates. */
const NESTED = /\$\{(?:[^`{}]{0,500}`(?:\\[\s\S]|[^\\`]){0,2000}`){1,8}[^`{}]{0,500}\}/.source;
/** The strings that can span lines, then the short strings, comments and regexes that may hold their quotes. */
const LITERAL = new RegExp(
  [
    String.raw`("""|''')(?:\\[\s\S]|[^\\])*?\1`,
    String.raw`\`(?:${NESTED}|\\[\s\S]|[^\\])*?\``,
    String.raw`(["'])(?:\\.|[^\\\n])*?(?:\2|$)`,
    String.raw`(?:\/\/|^[ \t]*(?:\/?\*|#)|# ).*|\\.`,
    String.raw`[=(,:]\s*\/(?![/*])(?:\\.|[^\\/\n])+\/`,
  ].join("|"),
  "gm",
);
/** The depth of a line that begins inside a string. */
const IN_STRING = Number.MAX_SAFE_INTEGER;
/** An import whose text holds every name that it binds. */
const NAMED_IMPORT = /^(import|from)\b[^*]*$/;
const DECORATOR = /^\s*(@|#\[)/;

export const isImport = (line: string) => IMPORT.test(line);

/**
 * The text with only its imports and the blocks around `wanted` lines, each line in its place. Parsing
 * is most of a review's time, and a use can be resolved from these alone. An import goes if neither
 * what stays nor `alsoUsed` names it.
 */
export function slice(
  text: string,
  wanted: readonly number[],
  depths = depthsOf(text),
  alsoUsed: string[] = [],
): string {
  const lines = text.split("\n");
  const kept = new Array<string>(lines.length).fill("");
  const keep = (from: number, to: number) => {
    for (let at = from; at < to; at++) kept[at] = lines[at] as string;
  };
  const optionalImports: [start: number, end: number][] = [];

  function visit(from: number, to: number, isTop: boolean): void {
    for (const [start, end] of blocksIn(lines, depths, from, to)) {
      // What goes on with the statement around it is needed for that to parse.
      const isWanted =
        wanted.some((line) => line > start && line <= end) ||
        (!isTop && CONTINUES.test(lines[start] as string));
      if (!isWanted && !(isTop && isImport(lines[start] as string))) continue;
      if (!isWanted && NAMED_IMPORT.test(lines.slice(start, end).join())) {
        optionalImports.push([start, end]);
        continue;
      }
      if (!isWanted || end - start <= MAX_WHOLE_LINES || isImport(lines[start] as string)) {
        keep(start, end);
        continue;
      }
      // The lines at the block's own depth are its frame, and each run between them is a body.
      const depth = depths[start] as number;
      for (let at = start; at < end; ) {
        let next = at;
        while (next < end && (depths[next] as number) > depth) next++;
        const opensList =
          /([([,<&|]|=>?)\s*$/.test(lines[at - 1] ?? "") && next - at <= MAX_WHOLE_LINES;
        if (opensList || depths[at] === IN_STRING) keep(at, next);
        else if (next > at) {
          const body = endOfHangingLines(depths, at, next);
          keep(at, body);
          visit(body, next, false);
        }
        keep(next, Math.min(next + 1, end));
        at = next + 1;
      }
    }
  }
  visit(0, lines.length, true);
  // An edit to a comment's marks may turn code into comment, or the reverse.
  let end = 0;
  for (const line of wanted.toSorted((a, b) => a - b)) {
    if (line <= end || depths[line - 1] !== Infinity) continue;
    let start = line - 1;
    while (depths[start - 1] === Infinity) start--;
    for (end = line; depths[end] === Infinity; ) end++;
    keep(start, end);
  }
  const words = new Set(optionalImports.length > 0 ? wordsOf([...kept, ...alsoUsed]) : []);
  for (const keyword of ["import", "from", "type", "as"]) words.delete(keyword);
  for (const [start, end] of optionalImports)
    if (wordsOf(lines.slice(start, end)).some((word) => words.has(word))) keep(start, end);
  return kept.join("\n");
}

/** Lines that are indented further than the body after them go on with its heading, as parameters may. */
function endOfHangingLines(depths: number[], from: number, to: number): number {
  const body = depths.slice(from, to);
  const hanging = body.indexOf(body.reduce((least, depth) => Math.min(least, depth)));
  return hanging <= MAX_WHOLE_LINES ? from + hanging : from;
}

const wordsOf = (lines: string[]): string[] => lines.join(" ").match(/[\w$]+/g) ?? [];

/** The indentation of each line. Empty lines and comments belong to whatever is open. */
export function depthsOf(text: string): number[] {
  const marked = text.replace(LITERAL, (all, long) =>
    long || all[0] === "`" ? all.replaceAll("\n", "\n\0") : all,
  );
  return marked.split("\n").map((line) => {
    const code = line.trimStart();
    const first = code[0];
    if (first === "\0") return IN_STRING;
    const mayBeComment = first === "/" || first === "*" || first === "#";
    return !first || (mayBeComment && COMMENT.test(code)) ? Infinity : line.length - code.length;
  });
}

function blocksIn(lines: string[], depths: number[], from: number, to: number) {
  const blocks: [start: number, end: number][] = [];
  let last: (typeof blocks)[number] | undefined;
  let depth = Infinity;
  let followsDecorator = false;
  for (let at = from; at < to; at++) {
    const own = depths[at] as number;
    if (own === Infinity) continue;
    const isInner = own > depth || (own === depth && CONTINUES.test(lines[at] as string));
    if (!last || !(isInner || followsDecorator)) {
      last = [at, at];
      blocks.push(last);
    }
    last[1] = at + 1;
    if (isInner) continue;
    depth = own;
    followsDecorator = DECORATOR.test(lines[at] as string);
  }
  return blocks;
}
