import { all } from "./elements.js";

interface Token {
  kind: string;
  start: number;
  end: number;
}

const KEYWORDS = `abstract and as async await break case catch class const continue def default defer do
  elif else elsif end enum except export extends final finally fn for foreach from func function if impl
  implements import in instanceof interface is lambda let match module mut namespace new not of or
  package private protected pub public raise readonly return static struct switch throw throws trait
  try type typeof unless use using val var void while with yield`;

const SLASH_COMMENT = /\/\/.*|\/\*.*?(?:\*\/|$)|^\s*\*(?:\/|\s.*|$)/;
const HASH_COMMENT = /(?<!\S)#.*/;
const COMMENT_OF_PATH = [
  [
    /\.([cm]?[jt]sx?|go|rs|java|kts?|scala|php|c|cc|cpp|h|hpp|cs|swift|dart|vue|svelte|jsonc?)$/i,
    SLASH_COMMENT,
  ],
  [/\.(pyi?|rb|sh|bash|exs?|ya?ml|toml)$/i, HASH_COMMENT],
] as const;

const PATTERNS = {
  string: /"(?:\\.|[^"\\])*"|(?<![&<])'(?:\\.|[^'\\])*'|`(?:\\.|[^`\\])*`/,
  keyword: new RegExp(`(?<![.\\w$-])(?:${KEYWORDS.split(/\s+/).join("|")})(?![\\w$:-])`),
  literal: /\b(?:\d[\w.]*|true|false|null|nil|undefined|True|False|None)\b/,
  call: /\b[A-Za-z_]\w*(?=\()/,
};

/** A rough reader for a file's lines, one at a time, since a hunk may start inside anything. */
function tokenizerFor(path: string): ((line: string) => Token[]) | undefined {
  const comment = COMMENT_OF_PATH.find(([extensions]) => extensions.test(path))?.[1];
  if (!comment) return undefined;
  const kinds = Object.entries({ comment, ...PATTERNS });
  const pattern = new RegExp(kinds.map(([, { source }]) => `(${source})`).join("|"), "g");
  return (line) =>
    Array.from(line.matchAll(pattern), (match) => ({
      kind: kinds.find((_, group) => match[group + 1] !== undefined)?.[0] ?? "",
      start: match.index,
      end: match.index + match[0].length,
    }));
}

const coloured = new WeakSet<Element>();

/** Colours the code in a file's part of the page, which may quote files in other languages. */
export function colourCode(file: Element): void {
  if (coloured.has(file)) return;
  coloured.add(file);
  const tokenizers = new Map<string, ReturnType<typeof tokenizerFor>>();
  for (const line of all(".row:not(.remark) > code, .line", file)) {
    const path = line.closest<HTMLElement>("[data-path]")?.dataset.path ?? "";
    if (!tokenizers.has(path)) tokenizers.set(path, tokenizerFor(path));
    const tokenize = tokenizers.get(path);
    if (tokenize) wrapTokens(line, tokenize(line.textContent), 0);
  }
}

/** `offset` is where `parent` starts in its line. A token may cross the edge of an edit's mark. */
function wrapTokens(parent: Element, tokens: Token[], offset: number): void {
  for (const node of [...parent.childNodes]) {
    const text = node.textContent ?? "";
    if (node instanceof Text) node.replaceWith(...pieces(text, tokens, offset));
    else if (node instanceof Element && node.matches("mark")) wrapTokens(node, tokens, offset);
    offset += text.length;
  }
}

function* pieces(text: string, tokens: Token[], offset: number): Generator<Node | string> {
  let done = 0;
  for (const { kind, start, end } of tokens) {
    const [from, to] = [Math.max(start - offset, 0), Math.min(end - offset, text.length)];
    if (from >= to) continue;
    const span = document.createElement("span");
    span.className = `token-${kind}`;
    span.textContent = text.slice(from, to);
    yield text.slice(done, from);
    yield span;
    done = to;
  }
  yield text.slice(done);
}
