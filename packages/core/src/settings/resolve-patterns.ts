import { countAlternatives, expandBraces, MAX_ALTERNATIVES, pathMatcher } from "../input/globs.js";
import { ABSOLUTE, guessGlobs, REGEX, splitList } from "./pattern-guesses.js";
import type { Settings } from "./settings.js";

interface ProjectFiles {
  /** Called only if the settings hold a pattern. */
  list(): Promise<readonly string[]>;
  /** The name of the project's top folder. */
  rootName?: string;
}

/** The globs that a pattern stands for, and a file that they match. */
interface Interpretation {
  globs: string[];
  example?: string;
}

/**
 * Adds what was meant to each pattern that matches no file as it is written, such as an absolute
 * path or a regular expression, and names it. A pattern that matches something is left alone.
 */
export async function resolvePatterns(
  settings: Settings,
  { list, rootName }: ProjectFiles,
): Promise<{ settings: Settings; warnings: string[] }> {
  const { ignore, allowSecrets, instructions } = settings;
  if (!ignore?.length && !allowSecrets?.length && !instructions?.length)
    return { settings, warnings: [] };
  const paths = await list();
  const findExact = fileFinder(paths);
  let findFolded: typeof findExact | undefined;
  const warnings = new Set<string>();

  function interpret(pattern: string): Interpretation {
    const guesses = [...new Set([pattern, ...guessGlobs(pattern, rootName)])].filter(
      (glob) => /[^/]/.test(glob) && countAlternatives(glob) <= MAX_ALTERNATIVES,
    );
    for (const glob of guesses) {
      const exact = findExact(glob);
      if (exact >= 0) return { globs: [glob], example: paths[exact] };
      findFolded ??= fileFinder(paths.map((path) => path.toLowerCase()));
      const folded = findFolded(glob.toLowerCase());
      if (folded >= 0) return { globs: [inAnyCase(glob)], example: paths[folded] };
    }
    const items = splitList(pattern);
    if (items.length === 1 && items[0] === pattern) return { globs: [pattern] };
    const interpretations = items.map((item) => withNegation(item, interpret));
    return {
      globs: interpretations.flatMap(({ globs }) => globs),
      example: interpretations.find(({ example }) => example)?.example,
    };
  }

  /** Only a warning, since `docs/**` may be meant not to match `src/docs`. */
  function warnAboutDeeperMatch(named: string, pattern: string): void {
    const deeper = /^[^/*!].*\/./.test(pattern) ? paths[findExact(`**/${pattern}`)] : undefined;
    if (deeper)
      warnings.add(
        `${named} counts from the repository's root, so it does not match ${deeper}. Start it with **/ to match at any depth, or with / to keep it as it is.`,
      );
  }

  function resolve(key: string, patterns: string[]): string[] {
    return patterns.flatMap((pattern) => {
      const named = `The ${key} pattern \`${pattern.replace(/\s+/g, " ")}\``;
      const added = expandBraces(pattern).flatMap((choice) => {
        const { globs, example } = withNegation(choice, interpret);
        const isReinterpreted = globs.length !== 1 || globs[0] !== choice;
        if (example && isReinterpreted)
          warnings.add(`${named} was taken to mean files such as ${example}. ${ADVICE}`);
        else if (!example && (isReinterpreted || looksMalformed(choice.replace(/^!(?!\()/, ""))))
          warnings.add(`${named} matches no file. ${ADVICE}`);
        else if (!example) warnAboutDeeperMatch(named, choice);
        return isReinterpreted ? globs : [];
      });
      return [pattern, ...added];
    });
  }

  const resolved = {
    ...settings,
    ...(ignore && { ignore: resolve("ignore", ignore) }),
    ...(allowSecrets && { allowSecrets: resolve("allowSecrets", allowSecrets) }),
    ...(instructions && {
      instructions: instructions.map((each) => ({
        ...each,
        paths: resolve("instructions", each.paths),
      })),
    }),
  };
  return { settings: resolved, warnings: [...warnings] };
}

const ADVICE = "Write one glob for each item, from the repository's root, as in .gitignore.";

function withNegation(
  pattern: string,
  interpret: (pattern: string) => Interpretation,
): Interpretation {
  if (!pattern.startsWith("!")) return interpret(pattern);
  // `!(a|b)` is an extended glob, and reading it as `!{a,b}` would turn its sense around.
  if (pattern.startsWith("!(")) return { globs: [pattern] };
  const { globs, example } = interpret(pattern.slice(1));
  return { globs: globs.map((glob) => `!${glob}`), example };
}

/** A plain glob that matches nothing is no mistake: `dist/**` may match after a build. */
const looksMalformed = (pattern: string) =>
  REGEX.test(pattern) ||
  ABSOLUTE.test(pattern.replaceAll("\\", "/")) ||
  /^\.\.[/\\]|^\/(var|opt|srv|workspaces?)\/.*\/.*\/|["'`‘“{}]|\s[/.]|[/.]\s|^\s|\p{C}/u.test(
    pattern,
  );

const inAnyCase = (glob: string) =>
  glob.replace(/\\\W|\[[^\]]*\]|\p{L}/gu, (token) =>
    token.length > 1 ? token : `[${token.toLowerCase()}${token.toUpperCase()}]`,
  );

/** Gives the index of a path that a glob matches, or -1. Only paths with its literal parts are tried. */
function fileFinder(paths: readonly string[]): (glob: string) => number {
  const normalized = paths.map((path) => path.normalize());
  const all = normalized.join("\n");
  return (glob) => {
    for (const choice of expandBraces(glob.normalize())) {
      const plain = choice.replace(/\\\W/g, "/").replace(/\[[^\]]*\]/g, "/");
      const literals = choice.includes("..")
        ? []
        : plain.split(/[*?/\\]/).filter((part) => part !== ".");
      if (!literals.every((part) => all.includes(part))) continue;
      const matches = pathMatcher([choice]);
      const index = normalized.findIndex(
        (path) => literals.every((part) => path.includes(part)) && matches(path),
      );
      if (index >= 0) return index;
    }
    return -1;
  };
}
