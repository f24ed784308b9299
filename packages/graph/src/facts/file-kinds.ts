import { anyOf, isBuildOutput, isLockFile, isProse, vendoredAmong } from "@codelens/git/paths";

const isInstalled = vendoredAmong([]);
const isCacheOrMedia = anyOf(
  /(^|\/)\.(git|yarn|turbo|cache|venv|tox|gradle|mypy_cache|pytest_cache)\//,
  /\.(png|jpe?g|gif|webp|avif|ico|svg|woff2?|ttf|otf|eot|mp[34]|webm|pdf|zip|gz|jar|wasm|so|dll|exe|class|pyc)$/,
);

/** What its path alone shows to be a dependency, a cache, build output or media. It also takes a folder, with its final slash. */
export const isLeftOut = (path: string) =>
  isInstalled(path) || isCacheOrMedia(path) || isBuildOutput(path) || isLockFile(path);

const MINIFIED_LINE = 500;

/** Prose has long lines too, a paragraph each. */
export function isMinified(path: string, text: string): boolean {
  if (text.length < 10 * MINIFIED_LINE || isProse(path)) return false;
  let lines = 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return text.length / lines > MINIFIED_LINE;
}

const BUNDLE_CHARS = 1024 * 1024;
const BUNDLE_LINE = 2000;

/** Minified code that its styles or templates give many short lines. Parsing one takes many seconds. */
export function isBundle(text: string): boolean {
  if (text.length < BUNDLE_CHARS) return false;
  const long = text.split("\n").filter((line) => line.length > BUNDLE_LINE);
  return long.reduce((sum, line) => sum + line.length, 0) > text.length / 10;
}
