/** What the search box asks for. All of it is in lower case. */
export interface Query {
  words: string[];
  /** The paths that `file:` or `path:line` names, old ones included. Absent where neither is used. */
  paths?: Set<string>;
  line?: number;
}

const TERM = /(file:)?(?:"([^"]*)"?|(\S+))/g;
/** As compilers, editors and forges write it: `a.js:12`, `a.js:12:5:`, `a.js:12-14` or `a.js#L12`. */
const LOCATION = /^(.+?)(?::|#l)(\d+)(?:[:-]l?\d*)*$/;

export function parseQuery(text: string, known: readonly string[]): Query {
  const query: Query = { words: [] };
  for (const [, isFile, quoted, bare] of text.toLowerCase().matchAll(TERM)) {
    const term = quoted ?? bare ?? "";
    // It is still being typed.
    if (!term || bare === "file:") continue;
    const [, path = term, line] = LOCATION.exec(term) ?? [];
    const paths = isFile || (line && bare) ? pathsNamed(path, known) : [];
    // `localhost:3000` is a word.
    if (isFile || paths.length > 0) {
      query.paths = new Set([...(query.paths ?? []), ...paths]);
      if (line) query.line = Number(line);
    } else query.words.push(term);
  }
  return query;
}

/** The closest fits: the path itself, the end of one, one that a full path ends with, or any part. */
function pathsNamed(typed: string, known: readonly string[]): string[] {
  const name = typed.replaceAll("\\", "/").replace(/^\.\//, "");
  const tests = [
    (path: string) => path === typed || path === name,
    (path: string) => path.endsWith(`/${name}`),
    (path: string) => name.endsWith(`/${path}`),
    (path: string) => path.includes(name),
  ];
  return tests.map((test) => known.filter(test)).find((paths) => paths.length > 0) ?? [];
}

export const isolating = (path: string) => (/\s/.test(path) ? `file:"${path}"` : `file:${path}`);
