/** `src/vendor/`, `test/build/` and `packages/coverage/` are a project's own code. */
const OUTSIDE_SOURCE =
  "^(?:(?!(?:src|app|lib|internal|pkg|cmd|docs?|tests?|__tests__)/)[^/]+/)*(?<!(?:^|/)(?:packages|crates|apps|libs)/)";

const NOT_INDEXED = new RegExp(
  [
    /(^|\/)(node_modules|bower_components|site-packages|__pycache__|\.(git|yarn|next|nuxt|svelte-kit|turbo|cache|venv|tox|gradle|mypy_cache|pytest_cache))\//
      .source,
    `${OUTSIDE_SOURCE}(vendor|third[_-]party|dist|build|coverage|target/(debug|release|classes))/`,
    /[.-]min\.([cm]?js|css)$|\.([cm]?[jt]s|css)\.map$/.source,
    /\.(lock|lockb|lockfile)$|(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum)$/
      .source,
    /\.(png|jpe?g|gif|webp|avif|ico|svg|woff2?|ttf|otf|eot|mp[34]|webm|pdf|zip|gz|jar|wasm|so|dll|exe|class|pyc)$/
      .source,
  ].join("|"),
  "i",
);

/** Dependencies, caches, build output and media. It also takes a folder, with its final slash. */
export const isLeftOut = (path: string) => NOT_INDEXED.test(path);

export const isProse = (path: string) =>
  /\.(md|mdx|markdown|rst|adoc|rdoc)$|(?<!CMakeLists|requirements)\.txt$|(^|\/)(LICEN[CS]E|NOTICE|AUTHORS|README|CHANGE(LOG|S))$/i.test(
    path,
  );

const MINIFIED_LINE = 500;

/** Prose has long lines too, a paragraph each. */
export function isMinified(path: string, text: string): boolean {
  if (text.length < 10 * MINIFIED_LINE || isProse(path)) return false;
  let lines = 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return text.length / lines > MINIFIED_LINE;
}
