import { existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { dirname, extname, isAbsolute, join, sep } from "node:path";
import { pathMatcher } from "@codelens/core";
import type { TextFile } from "@codelens/core/questions";
import { InputError } from "@codelens/git";
import { decodeText, repositoryFinder, whyWithheld } from "@codelens/git/files";
import { listIgnored } from "@codelens/git/repository";
import type { Call } from "../calls/tool.js";
import { ToolError } from "../calls/tool-error.js";
import { loadProjectSettings } from "../review/repository-settings.js";
import { pathBelow } from "../workspace/paths.js";
import { findWithheld, neverSent, resolveInRoots, type WorkspacePath } from "./roots.js";

const MAX_FILE_BYTES = 1_000_000;
const MAX_FILES = 20_000;
const STAT_BATCH_SIZE = 200;

export const OVER_BUDGET = "it does not fit in the token limit";

const EXTENSIONS = new Set(
  `py js ts jsx tsx mjs cjs mts cts java cpp c h hpp cs go rs rb php swift kt scala r m mm sql sh bash
   zsh fish ps1 bat cmd yml yaml json xml toml ini cfg conf txt md rst tex html css scss sass less`.split(
    /\s+/,
  ),
);

export interface SkippedFile {
  path: string;
  reason: string;
}

export function requireAbsolute(field: string, path: string): void {
  if (!isAbsolute(path)) {
    throw InputError.usage(`${field}: ${path} is relative. Give an absolute path.`);
  }
}

/** Reads files and folders in path order while they fit in `maxChars`, and says what it left out. */
export async function gatherFiles(
  roots: string[],
  entries: readonly string[],
  maxChars: number,
  { signal, warnings }: Pick<Call, "signal" | "warnings">,
) {
  const found = new Map<string, WorkspacePath>();
  const reached: WorkspacePath[] = [];
  const isIgnored = ignoreChecker(warnings, signal);
  const ignoredBySettings = new Set<string>();
  const visited = new Set<string>();
  const skipped: SkippedFile[] = [];
  const skip = (path: string, reason: string) => void skipped.push({ path, reason });
  const refused = (path: string, { code }: NodeJS.ErrnoException) =>
    skip(path, `the system refused to read it (${code})`);

  /** `ignored` is absent for a path that the caller named. */
  async function visit({ location, place, stats }: Entry, ignored?: Set<string>): Promise<void> {
    signal?.throwIfAborted();
    if (!place) return skip(location, "it is outside the root");
    if (ignored && !stats?.isDirectory() && !hasSourceExtension(location)) return;
    if (ignored && place.real !== location && (await isIgnoredTarget(roots, place.real, signal)))
      return;
    if (!stats) return skip(location, "it does not exist");
    if (stats.isDirectory()) {
      const reason = whyWithheld({ path: place.path }) ?? whyWithheld({ path: place.named });
      if (reason) return skip(location, neverSent(reason));
      return expand(place.real, ignored);
    }
    for (const path of ignored ? new Set([place.path, place.named]) : [])
      if (await isIgnored(place.root, path)) return void ignoredBySettings.add(location);
    if (!stats.isFile()) return skip(location, "it is not a regular file");
    if (stats.size > MAX_FILE_BYTES) return skip(location, "it is too large: over 1,000,000 bytes");
    found.set(place.real, place);
    reached.push(place);
    if (found.size > MAX_FILES) {
      throw new ToolError(
        "budget",
        `files: the folders hold more than ${MAX_FILES} files. Name fewer.`,
      );
    }
  }

  async function expand(folder: string, inherited?: Set<string>): Promise<void> {
    if (visited.has(folder)) return;
    visited.add(folder);
    const ignored =
      inherited && !existsSync(join(folder, ".git"))
        ? inherited
        : new Set(
            (await listIgnored(folder, signal)).map((path) =>
              join(folder, path.replace(/\/$/, "")),
            ),
          );
    const children = await readdir(folder, { withFileTypes: true }).catch((error) =>
      refused(folder, error),
    );
    const locations = (children ?? [])
      .filter(({ name }) => !/^(\.|(__pycache__|node_modules)$)/.test(name))
      .filter((child) => !child.isFile() || hasSourceExtension(child.name))
      .map(({ name }) => join(folder, name))
      .filter((location) => !ignored.has(location));
    for (let at = 0; at < locations.length; at += STAT_BATCH_SIZE) {
      const some = locations.slice(at, at + STAT_BATCH_SIZE);
      for (const entry of await Promise.all(some.map((each) => lookUp(roots, each))))
        await visit(entry, ignored);
    }
  }

  for (const entry of entries) requireAbsolute("files", entry);
  for (const entry of new Set(entries)) await visit(await lookUp(roots, entry));

  for (const [{ real, root, named }, reason] of await findWithheld(reached, signal)) {
    found.delete(real);
    skip(join(root, named), reason);
  }
  for (const path of collapseFolders(ignoredBySettings, [...found.keys()], visited))
    skip(path, IGNORED);

  const files: TextFile[] = [];
  let remaining = maxChars;
  for (const [real, place] of [...found].sort(([a], [b]) => (a < b ? -1 : 1))) {
    signal?.throwIfAborted();
    const text = await readFile(real).then(decodeText, (error) => refused(real, error));
    if (text === undefined) continue;
    if (text.includes("\0"))
      skip(real, "it is binary, or text that is neither UTF-8 nor UTF-16 with a BOM");
    else if (listedSize(real, text) > remaining) skip(real, OVER_BUDGET);
    else {
      // Two roots may each hold a file of one name.
      files.push({ path: roots.length > 1 ? real : place.path, text });
      remaining -= listedSize(real, text);
    }
  }
  return { files, skipped };
}

/** The paths that were left out, with a folder in place of its files where none of them was kept. */
function collapseFolders(leftOut: Set<string>, kept: string[], walked: Set<string>): Set<string> {
  const used = new Set<string>();
  for (let path of kept) for (; !used.has(path); path = dirname(path)) used.add(path);
  const named = new Set<string>();
  for (let path of leftOut) {
    while (walked.has(dirname(path)) && !used.has(dirname(path))) path = dirname(path);
    if (!used.has(path)) named.add(path);
  }
  return named;
}

type Entry = Awaited<ReturnType<typeof lookUp>>;

async function lookUp(roots: string[], location: string) {
  const place = await resolveInRoots(roots, location).catch(() => undefined);
  return { location, place, stats: place && (await stat(place.real).catch(() => undefined)) };
}

const hasSourceExtension = (path: string) => EXTENSIONS.has(extname(path).slice(1).toLowerCase());

/** The model gets each file with a heading, and each line with its number. */
function listedSize(path: string, text: string): number {
  const lines = text.split("\n").length;
  return path.length + text.length + lines * (String(lines).length + 1);
}

async function isIgnoredTarget(
  roots: string[],
  real: string,
  signal?: AbortSignal,
): Promise<boolean> {
  const root = roots.find((each) => real.startsWith(each + sep));
  const ignored = root ? await listIgnored(root, signal) : [];
  return ignored.some((path) => (real + sep).startsWith(join(root ?? "", path, sep)));
}

const IGNORED = "it is ignored by the settings. Name a file itself to send it";

/** Tells whether the settings' `ignore` covers a file: those of its own repository, or of the workspace. */
export function ignoreChecker(warnings: string[], signal?: AbortSignal) {
  const repositoryAt = repositoryFinder();
  const matchers = new Map<string, (path: string) => boolean>();

  async function matcherOf(project: string) {
    const known = matchers.get(project);
    if (known) return known;
    const loaded = await loadProjectSettings(project, [], signal);
    warnings.push(...loaded.warnings);
    const matcher = pathMatcher(loaded.settings.ignore ?? []);
    matchers.set(project, matcher);
    return matcher;
  }

  return async (root: string, path: string): Promise<boolean> => {
    const location = join(root, path);
    for (const project of new Set(
      [dirname(location), root].map((folder) => repositoryAt(folder) ?? root),
    ))
      if ((await matcherOf(project))(pathBelow(project, location) ?? path)) return true;
    return false;
  };
}
