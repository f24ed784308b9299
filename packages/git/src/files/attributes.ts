import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Change, ChangedFile, FileAttributes, FileReader, Side } from "../change/change.js";
import { readQuoted } from "../patch/file-names.js";
import { globMatcher } from "../paths/glob.js";
import { originalsOf } from "../paths/private-files.js";
import { ancestorFolders } from "../paths/repository-paths.js";
import type { GitConfig } from "../plumbing/config.js";
import { ENCRYPTING, isUnlocked, readLocalAttributes } from "./local-attributes.js";
import { sparseAwareReader } from "./side-readers.js";
import { worktreeReader } from "./worktree.js";

export interface AttributeSources {
  /** Reads the `.gitattributes` files. */
  read: FileReader;
  /** The work tree, whose clone and user may have attributes of their own. */
  root?: string;
  /** Its git settings, if they have been read already. */
  config?: GitConfig;
}

/** Set, unset, a value, or back to unspecified. */
type State = boolean | string | undefined;
type Assignment = [name: string, state: State];

interface Rule {
  matches(path: string): boolean;
  assignments: Assignment[];
}

const KNOWN = [
  "linguist-generated",
  "linguist-vendored",
  "filter",
  "ident",
  "working-tree-encoding",
];

export function worktreeAttributes(root: string): AttributeSources {
  const read = worktreeReader(root);
  // Few folders have the file, and this is the quickest way to learn that.
  const isThere = (path: string) => existsSync(join(root, path));
  const fromDisk: FileReader = (paths, signal) => read(paths.filter(isThere), signal);
  return { root, read: sparseAwareReader(root, fromDisk) };
}

/** Fills in each file's attributes from one side's `.gitattributes` files. */
export async function addAttributes(
  change: Change,
  side: Side,
  signal?: AbortSignal,
  config?: GitConfig,
): Promise<void> {
  const paths = change.files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : path));
  const attributesOn = (each: Side) => {
    const read: FileReader = (sources) => change.read(each, sources, signal);
    return readAttributes({ read, root: change.root, config }, paths, { signal });
  };
  const attributesOf = await attributesOn(side);
  for (const file of change.files) {
    const attributes = attributesOf(file);
    if (attributes) file.attributes = { ...file.attributes, ...attributes };
  }
  if (side === "new" || change.head || !change.root || !(await isUnlocked(change.root, signal)))
    return;
  const nowOf = await attributesOn("new");
  for (const file of change.files) {
    for (const name of ["filter", "originalFilter"] as const) {
      const filter = nowOf(file)?.[name] ?? "";
      if (ENCRYPTING.test(filter)) file.attributes = { ...file.attributes, [name]: filter };
    }
  }
}

export async function readAttributes(...request: Parameters<typeof readStates>) {
  const statesOf = await readStates(...request);
  return ({ path, oldPath }: Pick<ChangedFile, "path" | "oldPath">) => {
    if (!statesOf) return undefined;
    const states = statesOf(path);
    const attributes = toAttributes(states);
    const originals = states.has("filter") ? [] : [...originalsOf(path), oldPath ?? []].flat();
    const [originalFilter] = originals.flatMap((each) => toAttributes(statesOf(each)).filter ?? []);
    if (originalFilter) attributes.originalFilter = originalFilter;
    return Object.keys(attributes).length > 0 ? attributes : undefined;
  };
}

/**
 * Reads the rules that bear on `paths`, if there are any. `git check-attr` cannot read them from a commit
 * before git 2.40, and is not there without the git program. With `only`, they count only if some text matches.
 */
export async function readStates(
  { read, root, config }: AttributeSources,
  paths: readonly string[],
  { signal, only = /./ }: { signal?: AbortSignal; only?: RegExp } = {},
) {
  if (paths.length === 0) return undefined;
  const parents = new Set(paths.map((path) => path.slice(0, path.lastIndexOf("/") + 1)));
  const folders = [...new Set([...parents].flatMap(ancestorFolders))];
  const [contents, { user = "", clone = "", ignoresCase = false }] = await Promise.all([
    read(
      folders.map((folder) => `${folder}.gitattributes`),
      signal,
    ),
    readLocalAttributes(root, config, signal),
  ]);
  const texts = new Map<string, string>();
  for (const [source, content] of contents)
    if ("text" in content) texts.set(source.slice(0, -".gitattributes".length), content.text);
  if (![user, clone, ...texts.values()].some((text) => only.test(text))) return undefined;

  const macros = macrosIn([user, texts.get("") ?? "", clone]);
  const fold = (text: string) => (ignoresCase ? text.toLowerCase() : text);
  const isRelevant = ([name]: Assignment) => KNOWN.includes(name) || macros.has(name);
  // The last line comes first.
  const rulesIn = (text: string): Rule[] =>
    parseLines(text)
      .filter(({ pattern }) => !pattern.startsWith(MACRO) && !pattern.endsWith("/"))
      .filter(({ assignments }) => assignments.some(isRelevant))
      .map(({ pattern, assignments }) => ({ matches: globMatcher(fold(pattern)), assignments }))
      .reverse();
  const [userRules, cloneRules] = [rulesIn(user), rulesIn(clone)];
  const byFolder = new Map([...texts].map(([folder, text]) => [folder, rulesIn(text)]));

  /** As in git, rules are taken from the strongest down, and the first to set an attribute wins. */
  return (path: string) => {
    const states = new Map<string, State>();
    const apply = (rules: Rule[] | undefined, relative: string) => {
      for (const { matches, assignments } of rules ?? []) {
        const pending = matches(fold(relative)) ? [...assignments] : [];
        for (let next = pending.pop(); next; next = pending.pop()) {
          const [name, state] = next;
          if (states.has(name)) continue;
          states.set(name, state);
          if (state === true) pending.push(...(macros.get(name) ?? []));
        }
      }
    };
    apply(cloneRules, path);
    for (const folder of ancestorFolders(path).reverse())
      apply(byFolder.get(folder), path.slice(folder.length));
    apply(userRules, path);
    return states;
  };
}

function toAttributes(states: Map<string, State>): FileAttributes {
  const attributes: FileAttributes = {};
  for (const [name, state] of states) {
    const isOn = state === undefined ? undefined : state !== false && state !== "false";
    if (name === "linguist-generated") attributes.generated = isOn;
    if (name === "linguist-vendored") attributes.vendored = isOn;
    if (name === "filter") attributes.filter = typeof state === "string" ? state : undefined;
  }
  return attributes;
}

function parseLines(text: string): { pattern: string; assignments: Assignment[] }[] {
  return text.split("\n").flatMap((source) => {
    const line = source.trim();
    // Git ignores negated patterns, and lines of 2,048 bytes or more.
    if (/^([#!]|$)/.test(line) || line.length >= 2048) return [];
    const quoted = readQuoted(line);
    const pattern = quoted?.path ?? line.split(/\s/, 1)[0] ?? "";
    const words = (quoted?.rest ?? line.slice(pattern.length)).split(/\s+/);
    const assignments = words.flatMap((word): Assignment[] => {
      const [, sign, name, value] = /^([-!]?)([\w.-]+)(?:=(.*))?$/.exec(word) ?? [];
      return name ? [[name, sign === "!" ? undefined : sign !== "-" && (value ?? true)]] : [];
    });
    return pattern ? [{ pattern, assignments }] : [];
  });
}

const MACRO = "[attr]";

/** Only the top-level files may define them, and a later text wins. */
function macrosIn(texts: string[]): Map<string, Assignment[]> {
  return new Map(
    texts
      .flatMap(parseLines)
      .filter(({ pattern }) => pattern.startsWith(MACRO))
      .map(({ pattern, assignments }) => [pattern.slice(MACRO.length), assignments]),
  );
}
