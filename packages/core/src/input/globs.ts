import { posix } from "node:path";
import { globMatcher } from "@codelens/git/paths";

/**
 * Matches paths as `.gitignore` does: a folder covers what is in it, and a later `!pattern` takes
 * files back. `{a,b}` stands for either, and a backslash may stand for a slash.
 */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const rules = patterns.flatMap(expandBraces).map((pattern) => {
    const negated = pattern.startsWith("!");
    const typed = pattern.slice(negated ? 1 : 0).normalize();
    const matchers = [...new Set([typed, typed.replaceAll("\\", "/")].map(tidy))]
      .flatMap((body) => [body, body.includes("/") ? `${body}/**` : `**/${body}/**`])
      .map(globMatcher);
    return { negated, matches: (path: string) => matchers.some((matches) => matches(path)) };
  });
  return (spelled) => {
    // macOS may spell an accent as a character of its own.
    const path = spelled.normalize();
    return rules.findLast((rule) => rule.matches(path))?.negated === false;
  };
}

/** Resolves `.`, `..` and doubled slashes, and takes `src/**.js` to reach every depth. */
function tidy(pattern: string): string {
  const isAnchored = /\/./.test(pattern);
  const body = posix.normalize(pattern || "/").replace(/\/$/, "");
  if (body === ".") return "**";
  return (isAnchored ? body.replace(/^\/?/, "/") : body).replace(/\/\*\*(?=[^/*])/g, "/**/*");
}

export const MAX_ALTERNATIVES = 100;

const BRACES = /\{([^{},]*,[^{}]*)\}/;

/** At least the number of patterns that the braces in `pattern` stand for. */
export function countAlternatives(pattern: string): number {
  const choices = BRACES.exec(pattern)?.[1]?.split(",");
  return choices ? choices.length * countAlternatives(pattern.replace(BRACES, "")) : 1;
}

export function expandBraces(pattern: string): string[] {
  const choices = BRACES.exec(pattern)?.[1]?.split(",");
  return (
    choices?.flatMap((choice) => expandBraces(pattern.replace(BRACES, () => choice))) ?? [pattern]
  );
}
