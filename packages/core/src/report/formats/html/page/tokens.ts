export interface Token {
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
export function tokenizerFor(path: string): ((line: string) => Token[]) | undefined {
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
