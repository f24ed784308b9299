import { hash } from "node:crypto";
import { compareText } from "@codelens/findings/lists";
import { parse } from "smol-toml";
import {
  type Allows,
  entriesOf,
  itemsOf,
  type Lock,
  type LockedManifest,
  type LockFormat,
  type LockText,
  textAt,
  valueAt,
} from "../../../manifests/ecosystem.js";
import { normalized } from "./manifests.js";

/** In npm's syntax `>1.2` leaves out 1.2.1, so each clause is taken at its widest. */
function fits(range: string, version: string, allows: Allows): boolean {
  const clauses = range.split(",").map((clause) =>
    clause
      .trim()
      .replace(/^==/, "=")
      .replace(/^(~=|>(?!=))/, ">="),
  );
  const padded = /^\d+\.\d+$/.test(version) ? `${version}.0` : version;
  return range.includes("|") || clauses.every((clause) => allows(clause, padded));
}

const nameOf = (entry: unknown) => normalized(textAt(entry, "name"));

/** The same for two ways to write one range. */
const canonical = (range: string) =>
  String(
    range
      .split(",")
      .map((clause) => clause.replace(/(\.0)+$/, ""))
      .sort(),
  );

function readUvLock({ data: lock }: LockText, { name, folder }: LockedManifest): Lock | undefined {
  if (name !== "pyproject.toml") return undefined;
  const packages = itemsOf(valueAt(lock, "package"));
  const own = packages.find((each) =>
    ["editable", "virtual"].some((kind) => textAt(each, "source", kind) === (folder || ".")),
  );
  if (!own) return undefined;
  const listsAt =
    (...keys: string[]) =>
    (entry: unknown) =>
      keys.flatMap((key) => {
        const value = valueAt(entry, key);
        return Array.isArray(value) ? value : entriesOf(value).flatMap(([, list]) => itemsOf(list));
      });
  const asked = listsAt("requires-dist", "requires-dev")(valueAt(own, "metadata"));
  const neededBy = listsAt("dependencies", "optional-dependencies", "dev-dependencies");
  return {
    // One that comes from a path or a URL has no specifier.
    has: ({ name, range }) =>
      asked.some(
        (each) =>
          nameOf(each) === name &&
          (canonical(textAt(each, "specifier")) === canonical(range) ||
            ["git", "url", "path", "directory", "editable", "virtual"].some((key) =>
              valueAt(each, key),
            )),
      ),
    isDirect: (name) => asked.some((each) => nameOf(each) === name),
    isNeededByOthers: (name) =>
      packages.some((each) => each !== own && neededBy(each).some((it) => nameOf(it) === name)),
  };
}

/** As Python's `json.dumps` writes it, with sorted keys. */
function dumps(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(dumps).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  const entries = entriesOf(value).sort(([a], [b]) => compareText(a, b));
  return `{${entries.map(([key, item]) => `${JSON.stringify(key)}: ${dumps(item)}`).join(", ")}}`;
}

/** Poetry refuses a lock whose checksum of the manifest differs, even if every version still fits. */
function poetryChecksum(manifestText: string): string {
  const toml = parse(manifestText);
  const pick = (table: unknown, keys: string[]) =>
    Object.fromEntries(entriesOf(table).filter(([key]) => keys.includes(key)));
  const legacy = ["dependencies", "source", "extras", "dev-dependencies"];
  const poetry = pick(valueAt(toml, "tool", "poetry"), [...legacy, "group"]);
  const project = pick(toml.project, ["requires-python", "dependencies", "optional-dependencies"]);
  const modern = {
    ...(entriesOf(project).length > 0 && { project }),
    ...pick(toml, ["dependency-groups"]),
  };
  const content =
    entriesOf(modern).length > 0
      ? { ...modern, tool: { poetry } }
      : { ...Object.fromEntries(legacy.map((key) => [key, null])), ...poetry };
  return hash("sha256", dumps(content));
}

/** Poetry and PDM list packages alike. */
function readPackageList({ data: lock }: LockText, { name }: LockedManifest): Lock | undefined {
  if (name !== "pyproject.toml") return undefined;
  const packages = itemsOf(valueAt(lock, "package"));
  const neededBy = (entry: unknown) => {
    const needs = valueAt(entry, "dependencies");
    const items = Array.isArray(needs) ? needs : Object.keys(Object(needs));
    return items.map((item) => normalized(String(item).replace(/[^\w.-].*/, "")));
  };
  return {
    has: ({ name, range }, allows) =>
      packages.some(
        (each) => nameOf(each) === name && fits(range, textAt(each, "version"), allows),
      ),
    isNeededByOthers: (name) => packages.some((each) => neededBy(each).includes(name)),
    isMadeFrom: (manifest) => textAt(lock, "metadata", "content-hash") === poetryChecksum(manifest),
  };
}

function readPipfileLock({ data: lock }: LockText, { name }: LockedManifest): Lock | undefined {
  if (name !== "Pipfile") return undefined;
  const packages = entriesOf(lock).flatMap(([, section]) => entriesOf(section));
  return {
    has: ({ name, range }, allows) =>
      packages.some(
        ([key, entry]) =>
          normalized(key) === name && fits(range, textAt(entry, "version").slice(2), allows),
      ),
  };
}

export const LOCKS: LockFormat[] = [
  { name: "uv.lock", command: "uv lock", isShared: true, parse, read: readUvLock },
  { name: "poetry.lock", command: "poetry lock", parse, read: readPackageList },
  { name: "pdm.lock", command: "pdm lock", parse, read: readPackageList },
  { name: "Pipfile.lock", command: "pipenv lock", parse: JSON.parse, read: readPipfileLock },
];
