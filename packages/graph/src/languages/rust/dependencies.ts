import { parse } from "smol-toml";
import {
  type Dependency,
  type Ecosystem,
  entriesOf,
  itemsOf,
  type Lock,
  type LockedManifest,
  type LockText,
  textAt,
  valueAt,
} from "../../manifests/ecosystem.js";
import { HASH_COMMENT, importScanner, SLASH_COMMENT } from "../../manifests/scan-imports.js";
import { escaped } from "../../resolve/word-pattern.js";

const MANIFEST = /(^|\/)Cargo\.toml$/;

/** The entries of every table of dependencies, for all targets. */
function declared(toml: unknown): [string, unknown][] {
  const targets = entriesOf(valueAt(toml, "target")).map(([, target]) => target);
  return [toml, ...targets]
    .flatMap(entriesOf)
    .flatMap(([key, table]) =>
      /^((dev|build)[-_])?dependencies$/.test(key) ? entriesOf(table) : [],
    );
}

const shared = (toml: unknown) => entriesOf(valueAt(toml, "workspace", "dependencies"));

const toDependency = ([name, value]: [string, unknown]): Dependency => ({
  name,
  range: textAt(value) || textAt(value, "version"),
  isLocal: valueAt(value, "path") !== undefined,
  // A renamed package is locked under its own name.
  isUnlocked: valueAt(value, "package") !== undefined,
});

/** A bare version means any that is compatible with it. */
const npmRange = (range: string) =>
  range
    .split(",")
    .map((clause) => clause.trim().replace(/^(?=[\d.]+$)/, "^"))
    .join(" ");

function readLock({ data: lock }: LockText, manifest: LockedManifest): Lock | undefined {
  const packages = itemsOf(valueAt(lock, "package"));
  const toml = parse(manifest.text);
  const own = packages.find(
    (each) => textAt(each, "name") === textAt(toml, "package", "name") && !valueAt(each, "source"),
  );
  if (!own) return undefined;
  const direct = itemsOf(valueAt(own, "dependencies")).map((each) => String(each).split(" ")[0]);
  const inherited = declared(toml).flatMap(([name, value]) =>
    valueAt(value, "workspace") ? name : [],
  );
  const renamed = declared(toml).map(([, value]) => textAt(value, "package"));
  return {
    has({ name, range }, allows) {
      const locked = packages.filter((each) => textAt(each, "name") === name);
      // The workspace may have renamed it.
      if (inherited.includes(name) && locked.length === 0) return true;
      return (
        direct.includes(name) &&
        locked.some((each) => allows(npmRange(range), textAt(each, "version")))
      );
    },
    isDirect: (name) => direct.includes(name) && !renamed.includes(name),
  };
}

const STRING = /\bb?r#+"[\s\S]*?(?:"#|(?![\s\S]))|\br"[^"]*"?|'\\?"'|"(?:\\[\s\S]|[^"\\])*"?/;
const scanPaths = importScanner(/\b(?:extern crate|use) +(?:::)?(\w+)|(?<![\w:$.])(\w+)::(?!<)/, [
  SLASH_COMMENT,
  STRING,
]);

export const cargo: Ecosystem = {
  name: "Cargo",
  manifest: MANIFEST,
  read: (text) => declared(parse(text)).map(toDependency),
  isNearestOnly: true,
  isStrict: () => true,
  extensions: ["rs"],
  modulesOf: ({ name }) => [name.replaceAll("-", "_")],
  importsIn(text) {
    // A path may start with a module that the file imports, as `time::` does after `use std::time`.
    const statements = text.match(/\buse [^;]{1,2000};/g) ?? [];
    const imported = new Set(
      statements.flatMap((each) => {
        // A crate's macro may have the crate's name.
        const [, root, ...names] = each.match(/\w+/g) ?? [];
        return names.filter((name) => name !== root);
      }),
    );
    // An inner module's `super` is this same file.
    const hasWildcard =
      statements.some((each) => /(?<!super)::\*/.test(each)) || /^use super::\*/m.test(text);
    const seen = new Set<string>();
    return scanPaths(text)
      .filter(({ module }) => !imported.has(module) && !seen.has(module) && seen.add(module))
      .map((each) => ({ ...each, isGuess: hasWildcard && each.statement.endsWith("::") }));
  },
  // A crate's library may be named otherwise, and the crate `md-5` has `md5`.
  mayStandIn: ({ name, isNew }, _, { module }) =>
    isNew && name.replace(/[-_]/g, "").replace(/^rust|rs$/, "") === module.replaceAll("_", ""),
  defines: (text, _, module) =>
    new RegExp(
      `\\b(mod|as) ${escaped(module)}\\b|\\bpub(\\(\\w+\\))? use [\\w:]+::${escaped(module)};`,
    ).test(text),
  locks: [{ name: "Cargo.lock", command: "cargo check", isShared: true, parse, read: readLock }],
};

const scanInherited = importScanner(
  /^(?:([\w-]+)(?:\.workspace| *= *\{[^}\n]*\bworkspace)|\[[^\]\n]*dependencies\.([\w-]+)\]\s+workspace) *= *true/,
  [HASH_COMMENT],
);

/** The dependencies that a workspace declares for its members to inherit. */
export const cargoWorkspaces: Ecosystem = {
  name: "Cargo workspaces",
  manifest: MANIFEST,
  read: (text) => shared(parse(text)).map(toDependency),
  isStrict: () => true,
  extensions: ["toml"],
  modulesOf: ({ name }) => [name],
  importsIn: (text, path) => (MANIFEST.test(path) ? scanInherited(text) : []),
  locks: [
    {
      name: "Cargo.lock",
      command: "cargo check",
      parse,
      read({ data: lock }) {
        const packages = itemsOf(valueAt(lock, "package"));
        return {
          // One that no member inherits is not locked.
          has({ name, range }, allows) {
            const locked = packages.filter((each) => textAt(each, "name") === name);
            return (
              locked.length === 0 ||
              locked.some((each) => allows(npmRange(range), textAt(each, "version")))
            );
          },
        };
      },
    },
  ],
};
