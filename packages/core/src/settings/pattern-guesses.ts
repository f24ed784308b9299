/** A start that names a place on one machine: a drive, a share, a home folder or a variable. */
export const ABSOLUTE =
  /^(?:[a-z]:|file:|~[\w.-]*|\$\{?\w+\}?|%\w+%|<\w+>|\/(?:\/[^/]+|root|(?:home|Users|mnt)\/[^/]+))\//i;
/** What a regular expression or an extended glob has, and a name hardly ever does. */
export const REGEX = /^\^|\$\/?$|\\[.dw]|(?<!^|[*\w])\.\*|^\.\*.|\.\+|\||\][*+]|[!@+?*]\(/;

/** Splits a list written as one pattern. Spaces separate only if every word looks like a pattern. */
export function splitList(pattern: string): string[] {
  const items = pattern.split(/[,;\n]/).flatMap((item) => {
    const words = item.trim().replace(/^- /, "").split(/\s+/);
    return words.every((word) => /\w/.test(word) && /[*/\\.]/.test(word)) ? words : words.join(" ");
  });
  return items.filter((item) => item && !item.startsWith("#"));
}

/** Globs that a pattern may have been meant as, the likeliest first. */
export function guessGlobs(pattern: string, rootName?: string): string[] {
  const bare = pattern.replace(/\p{Cf}/gu, "").replace(/^[\s"'`‘“]+|[\s"'`’”]+$/g, "");
  const path = bare.replaceAll("\\", "/").replace(/ *([/.]) */g, "$1");
  const fromRoot = [path, ...belowRoot(path, rootName)];
  return [
    bare,
    ...fromRoot,
    // The folders of routes, such as app/[id].
    ...fromRoot.map((each) => each.replace(/[[\]]/g, "\\$&")),
    path.replace(/\{([^{},]*)\}/g, "$1"),
    path.replace(/[@+]?\(([^()]*)\)/g, (_, choices) => `{${choices.replaceAll("|", ",")}}`),
    ...(/^\.\w+$/.test(path) ? [`*${path}`] : []),
    ...(REGEX.test(bare) || /\.\*$/.test(bare) ? fromRegex(bare) : []),
  ];
}

/** For a path that starts above the repository, what may be its part inside. */
function belowRoot(path: string, rootName?: string): string[] {
  const names = path.split("/");
  const rest = (from: number) => `/${names.slice(from).join("/") || "**"}`;
  const start = ABSOLUTE.exec(path)?.[0] ?? /^(\.\.\/)+/.exec(path)?.[0];
  // Dropping the start of `shop/**` would leave a pattern for everything.
  const isNamed = (from: number) => /^[^*]/.test(names[from] ?? "");
  const roots = names.flatMap((name, at) =>
    name === rootName && (start || (isNamed(at + 1) && (at === 0 || path.startsWith("/"))))
      ? at + 1
      : [],
  );
  if (roots.length > 0 || !start) return roots.map(rest);
  const first = start.split("/").length - 1;
  if (start.startsWith("..")) return isNamed(first) ? [rest(first)] : [];
  // The clone has another name here than where the pattern was written.
  return names.flatMap((_, at) => (at >= first && isNamed(at) ? rest(at) : []));
}

const ANYTHING = "{*,*/**/*}";
const GLOB_OF: Record<string, string> = {
  ".*": ANYTHING,
  ".+": ANYTHING,
  "[^/]*": "*",
  "[^/]+": "*",
  "\\d": "[0-9]",
  "\\d+": "[0-9]*",
  "\\w+": "*",
  "(": "{",
  "(?:": "{",
  "|": ",",
  ")": "}",
  ")?": ",}",
};
const REGEX_TOKEN = /\.[*+]|\[\^\/\][*+]|\[[^\]]*\]|\\[dw]\+?|\(\?:|\)\??|\\?.\??/g;

/** Simple expressions are translated. None is run, since one can take exponential time. */
function fromRegex(typed: string): string[] {
  const source = typed.replace(/^\/(.+)\/$/, "$1").replace(/^\(\^\|\/\)/, "^.*/");
  const options = source.includes("(") ? [source] : source.split("|");
  const globs = options.map((option) => {
    const body = option.replace(/^\^|^\.\*(?!\/)|(\.\*)?\$$|\.\*$/g, "");
    const parts = (body.match(REGEX_TOKEN) ?? []).map((token) => {
      const [, literal, isOptional] = /^(\\\W|[^\\*+?{}^$]|\[.*\])(\?)?$/.exec(token) ?? [];
      const plain = literal?.replace(/^\\(?=[./-])/, "");
      return GLOB_OF[token] ?? (isOptional ? `{${plain},}` : plain);
    });
    if (!body || parts.includes(undefined)) return undefined;
    const glob = parts.join("").replace(/^\{\*,\*\/\*\*\/\*\}\//, "**/");
    const start = option.startsWith("^") || glob.startsWith("**/") ? "/" : "**/*";
    return start + glob + (/(?<!\.\*)\$$/.test(option) ? "" : "*");
  });
  if (globs.includes(undefined)) return [];
  return [globs.length > 1 ? `{${globs.join(",")}}` : `${globs[0]}`];
}
