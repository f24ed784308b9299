import {
  entriesOf,
  type Lock,
  type LockedManifest,
  type LockFormat,
  type LockText,
  textAt,
  valueAt,
} from "../../../manifests/ecosystem.js";
import { escaped } from "../../../resolve/word-pattern.js";

export const FIELDS = ["dependencies", "devDependencies", "optionalDependencies"];

const declares = (entry: unknown, name: string, fields = FIELDS) =>
  fields.some((field) => valueAt(entry, field, name) !== undefined);

const brings = (entry: unknown, name: string) =>
  declares(entry, name, ["dependencies", "optionalDependencies", "peerDependencies"]);

function readPackageLock({ data: lock }: LockText, { folder }: LockedManifest): Lock | undefined {
  const packages = valueAt(lock, "packages");
  const own = valueAt(packages, folder);
  if (!own) return packages || folder ? undefined : readFirstPackageLock(lock);
  return {
    // `npm ci` accepts any range that allows the locked version.
    has({ name, range }, allows) {
      const [installed] = [`${folder}/node_modules/${name}`, `node_modules/${name}`].flatMap(
        (path) => valueAt(packages, path) ?? [],
      );
      if (FIELDS.some((field) => valueAt(own, field, name) === range)) return true;
      return installed !== undefined && allows(range, textAt(installed, "version"));
    },
    isDirect: (name) => declares(own, name),
    isNeededByOthers: (name) =>
      entriesOf(packages).some(([path, entry]) => path !== folder && brings(entry, name)),
  };
}

/** Before npm 7, a lock did not say what the manifest asked for. */
function readFirstPackageLock(lock: unknown): Lock {
  return {
    has({ name, range }, allows) {
      const version = textAt(lock, "dependencies", name, "version");
      return version !== "" && allows(range, version);
    },
  };
}

/** The lines below a key of a YAML text that a program wrote. Parsing all of a lock would take a second. */
function block(text: string, key: string, depth: number): string | undefined {
  const heading = new RegExp(`^ {${depth}}["']?${escaped(key)}["']?:.*\\n`, "gm");
  // pnpm may put a document of its own before the project's.
  const start = [...text.matchAll(heading)].at(-1);
  if (!start) return undefined;
  const rest = text.slice(start.index + start[0].length);
  const end = rest.search(new RegExp(`^ {0,${depth}}\\S`, "m"));
  return end < 0 ? rest : rest.slice(0, end);
}

const unquoted = (text: string) => text.trim().replace(/^["']|["']$/g, "");

const countOf = (pattern: string, text: string) =>
  text.match(new RegExp(pattern, "gm"))?.length ?? 0;

function readPnpmLock({ text }: LockText, { folder }: LockedManifest): Lock | undefined {
  const importers = block(text, "importers", 0);
  const own = importers ? block(importers, folder || ".", 2) : folder ? undefined : text;
  if (own === undefined) return undefined;
  const depth = importers ? 4 : 0;
  const lists = FIELDS.map((field) => block(own, field, depth) ?? "").join("");
  const specifiers = block(own, "specifiers", depth);
  const rangeOf = (name: string) => {
    const key = `^ {${depth + 2}}["']?${escaped(name)}["']?:`;
    const pattern = specifiers ? `${key}(.*)` : `${key}\\s+specifier:(.*)`;
    const range = new RegExp(pattern, "m").exec(specifiers ?? lists)?.[1];
    return range && unquoted(range);
  };
  const overrides = block(text, "overrides", 0) ?? "";
  const packages = text.slice(text.search(/^packages:/m));
  return {
    has: ({ name, range }) =>
      rangeOf(name) === range || (rangeOf(name) !== undefined && overrides.includes(name)),
    isDirect: (name) => rangeOf(name) !== undefined,
    isNeededByOthers: (name) => countOf(`^ {6}["']?${escaped(name)}["']?: `, packages) > 0,
  };
}

function readYarnLock({ text }: LockText, manifest: LockedManifest): Lock | undefined {
  const { folder } = manifest;
  const isModern = text.includes("\n__metadata:");
  const workspace = text
    .split("\n\n")
    .find((entry) => entry.includes(`@workspace:${folder || "."}"\n`));
  // Yarn 1 does not record its workspaces, so a manifest below the lock may be no part of it.
  if (isModern ? !workspace : folder) return undefined;
  const keys = new Set(
    text.match(/^[^\s#].*(?=:$)/gm)?.flatMap((line) => line.split(",").map(unquoted)),
  );
  const mention = (name: string) => `^ {4}"?${escaped(name)}"?[: ]`;
  const own = block(workspace ?? "", "dependencies", 2) ?? "";
  const resolutions = JSON.stringify(valueAt(JSON.parse(manifest.text), "resolutions") ?? {});
  return {
    has({ name, range, isLocal }) {
      const listed = new RegExp(`${mention(name)}(.*)`, "m").exec(own)?.[1];
      if (workspace) return [range, `npm:${range}`].includes(unquoted(listed ?? "?"));
      return isLocal || range === "*" || keys.has(`${name}@${range}`) || resolutions.includes(name);
    },
    isDirect: (name) => countOf(mention(name), own) > 0,
    isNeededByOthers: (name) => countOf(mention(name), text) > countOf(mention(name), own),
  };
}

function readBunLock({ data: lock }: LockText, { folder }: LockedManifest): Lock | undefined {
  const own = valueAt(lock, "workspaces", folder);
  if (!own) return undefined;
  const packages = entriesOf(valueAt(lock, "packages"));
  return {
    has({ name, range }, allows) {
      const locked = textAt(lock, "packages", name, "0");
      if (FIELDS.some((field) => valueAt(own, field, name) === range)) return true;
      return declares(own, name) && allows(range, locked.slice(name.length + 1));
    },
    isDirect: (name) => declares(own, name),
    isNeededByOthers: (name) => packages.some(([, entry]) => brings(valueAt(entry, "2"), name)),
  };
}

export const LOCKS: LockFormat[] = [
  { name: "pnpm-lock.yaml", command: "pnpm install", isShared: true, read: readPnpmLock },
  {
    name: "package-lock.json",
    command: "npm install",
    isShared: true,
    parse: JSON.parse,
    read: readPackageLock,
  },
  {
    name: "npm-shrinkwrap.json",
    command: "npm install",
    isShared: true,
    parse: JSON.parse,
    read: readPackageLock,
  },
  { name: "yarn.lock", command: "yarn install", isShared: true, read: readYarnLock },
  {
    name: "bun.lock",
    command: "bun install",
    isShared: true,
    parse: (text) => JSON.parse(text.replace(/,(?=\n\s*[}\]])/g, "")),
    read: readBunLock,
  },
];
