import { posix } from "node:path";

/**
 * The file that a model means by `name`, where `known` maps the names that it was shown to their files.
 * `holdsQuote` decides between files that fit equally well. A name that fits none is only tidied.
 */
export function resolvePath(
  name: string,
  known: ReadonlyMap<string, string>,
  holdsQuote: (path: string) => boolean,
): string {
  const tidy = name
    .trim()
    .replace(/^["'`]|["'`]$/g, "")
    .replace(/\\+/g, "/")
    .replace(/(:\d+(-\d+)?){1,2}$|#L\d+(-L?\d+)?$/, "")
    .replace(/^\.?\//, "");
  const exact = known.get(name) ?? known.get(tidy) ?? known.get(tidy.replace(/^[ab]\//, ""));
  if (exact) return exact;
  const said = fold(tidy);
  const tests = [
    (path: string) => path === said,
    (path: string) => said.endsWith(`/${path}`) || path.endsWith(`/${said}`),
    (path: string) => withoutExtension(path) === withoutExtension(said),
  ];
  for (const fits of tests) {
    const paths = [
      ...new Set([...known].flatMap(([each, path]) => (fits(fold(each)) ? path : []))),
    ];
    const [only, other] = paths.length > 1 ? paths.filter(holdsQuote) : paths;
    if (only && !other) return only;
  }
  // Any further from the name, and only the quote can show which file is meant.
  const [only, other] = new Set(
    [...known.values()].filter((path) => hasLikeName(fold(path), said) && holdsQuote(path)),
  );
  return only && !other ? only : tidy;
}

/** Whether two files' names differ by a slip of at most two letters, whatever their folders. */
function hasLikeName(...paths: [string, string]): boolean {
  const [a = "", b = ""] = paths.map((path) => withoutExtension(posix.basename(path)));
  const [shortest, longest] = [Math.min(a.length, b.length), Math.max(a.length, b.length)];
  let shared = 0;
  while (shared < shortest && a[shared] === b[shared]) shared++;
  for (let end = -1; shared < shortest && a.at(end) === b.at(end); end--) shared++;
  return shared === longest || (shared >= 2 && longest - shared <= 2);
}

const fold = (path: string) => path.normalize().toLowerCase().replaceAll("-", "_");

const withoutExtension = (path: string) => path.replace(/\.\w+$/, "");
