import type {
  Dependency,
  Ecosystem,
  Lock,
  LockedManifest,
  LockText,
} from "../../manifests/ecosystem.js";
import { HASH_COMMENT, importScanner, SHORT_STRING } from "../../manifests/scan-imports.js";
import { escaped } from "../../resolve/word-pattern.js";

const DECLARATION =
  /^[ \t]*(?:gem|\w+\.add_(?:\w+_)?dependency)[ (]+["']([\w.-]+)["']((?:, *["'][^"'\n]*["'])*)(.*)/gm;

/** These come with Ruby, whether or not a project asks. */
const STANDARD =
  /^(base64|benchmark|bigdecimal|bundler|cgi|csv|date|digest|drb|erb|fileutils|io-console|irb|json|logger|mutex_m|net-http|open-uri|openssl|ostruct|psych|rdoc|securerandom|set|stringio|strscan|tempfile|time|timeout|uri|yaml|zlib)$/;

/** The same for two ways to write one range. */
const canonical = (clauses: string[]) =>
  clauses
    .map((clause) => clause.replaceAll(" ", "").replace(/^=/, ""))
    .filter((clause) => clause !== ">=0")
    .sort()
    .join();

function read(text: string): Dependency[] {
  // Which gems such a file asks for depends on where it runs.
  const isConditional = /^[ \t]*(if|unless|case)\b/m.test(text);
  return [...text.matchAll(DECLARATION)].map(([line, name = "", ranges = "", rest = ""]) => ({
    name,
    range: canonical(ranges.match(/[^"',]*\d[^"',]*/g) ?? []),
    isUnlocked:
      (isConditional && /^\s/.test(line)) ||
      /^,\s*(?!\w+:|:\w+ *=>)|\b(if|unless)\b|#\{/.test(rest + ranges.replace(/^,/, "")),
  }));
}

function readLock({ text }: LockText, { name }: LockedManifest): Lock | undefined {
  if (name !== "Gemfile") return undefined;
  const section = /^DEPENDENCIES\n((?: .*\n)*)/m.exec(text)?.[1] ?? "";
  const direct = new Map(
    [...section.matchAll(/^ {2}([\w.-]+)(?: \((.*)\))?/gm)].map(([, gem, ranges]) => [
      gem,
      canonical(ranges?.split(",") ?? []),
    ]),
  );
  return {
    has: ({ name, range }) => direct.get(name) === range,
    isDirect: (name) => direct.has(name),
    isNeededByOthers: (name) => new RegExp(`^ {6}${escaped(name)}( |$)`, "m").test(text),
  };
}

const constantOf = (name: string) =>
  name
    .replaceAll("-", "::")
    .replace(/(?:^|_|(?<=::))([a-z\d])/g, (_, letter: string) => letter.toUpperCase());

// Bundler requires every gem at the start, so a constant is often all that shows a use.
const scan = importScanner(
  /\brequire[ (]+["']([\w./-]+)["']|(?<![\w:.@$])(?:::)?((?:[A-Z]\w*::)*[A-Z]\w*)(?=\.\w|::)/,
  [HASH_COMMENT, SHORT_STRING],
);

export const bundler: Ecosystem = {
  name: "Bundler",
  manifest: /(^|\/)Gemfile$|\.gemspec$/,
  read,
  isTransitive: true,
  extensions: ["rb", "rake", "ru"],
  separator: "/",
  modulesOf: ({ name }) =>
    STANDARD.test(name)
      ? []
      : [name, name.replaceAll("-", "/"), constantOf(name).replaceAll("::", "/")],
  importsIn: (text) =>
    scan(text).map((each) => ({
      ...each,
      module: each.module.replaceAll("::", "/"),
      isGuess: !each.statement.startsWith("require"),
    })),
  mayStandIn: ({ name, isNew }, removed) =>
    isNew && (name.includes(removed.name) || removed.name.includes(name)),
  defines: (text, _, module) =>
    new RegExp(
      `^[ \\t]*(class|module) (\\w+::)*${escaped(module.replace(/.*\//, ""))}\\b(?!::)`,
      "m",
    ).test(text),
  optionalBlock: /^\s*(begin|if|unless)\b|\bdefined\?/,
  locks: [{ name: "Gemfile.lock", command: "bundle install", read: readLock }],
};
