import picomatch from "picomatch";

/**
 * Matches paths as `.gitignore` does: a pattern without a slash applies at any depth, a folder
 * covers what is in it, and a later `!pattern` takes files back.
 */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const rules = patterns.map((pattern) => {
    const negated = pattern.startsWith("!");
    const body = pattern.slice(negated ? 1 : 0).replace(/\/$/, "");
    const glob = body.includes("/") ? body.replace(/^\.?\//, "") : `**/${body}`;
    // Parentheses stay literal, for folders such as `(auth)`.
    const literal = glob.replace(/(?<!\\)[()|]/g, "\\$&");
    const options = { dot: true, noextglob: true, windows: false };
    return { negated, matches: picomatch([literal, `${literal}/**`], options) };
  });
  return (path) => rules.findLast((rule) => rule.matches(path))?.negated === false;
}
