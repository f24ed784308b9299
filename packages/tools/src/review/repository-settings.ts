import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { type Baseline, parseSettings, type RuleFile, type Settings } from "@codelens/core";
import { BASELINE_FILE } from "@codelens/core/findings";
import { readRuleFiles, resolvePatterns } from "@codelens/core/settings";
import { type Change, captureChange, type FileReader, InputError } from "@codelens/git";
import { findRepositoryRoot, listWorktree, sparseAwareReader } from "@codelens/git/repository";
import { readBaselineFile, readOwnBaseline } from "./baseline.js";
import { readConfigFile, unreadable } from "./config-file.js";

const NAMES = [".codelens.yml", ".codelens.yaml"];

export interface SettingsSource {
  /**
   * Which copy of `.codelens.yml`, `.gitattributes`, the baseline and the rule files governs. With `"base"` a
   * change that is not trusted cannot change the settings of its own review. Default: `"worktree"`.
   */
  settingsFrom?: "worktree" | "base";
  /** With `"base"`, the commit to read settings and rule files from, in place of the merge base. */
  settingsCommit?: string;
  /** A file to read in place of the repository's `.codelens.yml`. */
  settingsFile?: string;
  /** A file to read in place of the repository's baseline, or `false` for none. */
  baselineFile?: string | false;
  signal?: AbortSignal;
}

interface RepositorySettings {
  settings: Settings;
  ruleFiles: RuleFile[];
  baseline?: Baseline;
  warnings: string[];
  /** Warnings about the rule files, which only a model reads. */
  modelWarnings: string[];
}

export async function loadRepositorySettings(
  folder: string,
  change: Change,
  { settingsFrom = "worktree", settingsCommit, settingsFile, baselineFile, signal }: SettingsSource,
): Promise<RepositorySettings> {
  const fromBase = settingsFrom === "base";
  const commit = fromBase && settingsCommit && `${settingsCommit}..${settingsCommit}`;
  const read = readerFor(
    folder,
    commit ? await captureChange(folder, { commit, signal }) : change,
    fromBase,
  );
  const paths = change.files.map(({ path }) => path);
  const root = change.kind === "patch" ? (findRepositoryRoot(folder) ?? folder) : change.root;
  const [written, { ruleFiles, warnings: modelWarnings }, baseline] = await Promise.all([
    settingsFile ? readNamedFile(settingsFile) : readDefaultFile(read, signal),
    readRuleFiles({ read, root }, paths, signal),
    baselineFile === undefined ? readOwnBaseline(read, signal) : readNamedBaseline(baselineFile),
  ]);
  const { settings, warnings } = await resolveSettingsPatterns(folder, change, written, signal);
  const edited = settingsFile ? undefined : paths.find((path) => NAMES.includes(path));
  if (edited && fromBase) {
    const used = change.kind === "patch" ? "default settings" : "settings from before it";
    warnings.push(`This change edits ${edited}. The review uses the ${used}.`);
  }
  if (baselineFile === undefined && fromBase && paths.includes(BASELINE_FILE))
    warnings.push(`This change edits ${BASELINE_FILE}. Its edits count once it is merged.`);
  return { settings, ruleFiles, baseline, warnings, modelWarnings };
}

/** The settings in a project's work tree. `extraPaths` are files that it may lack, such as a patch's. */
export async function loadProjectSettings(
  root: string,
  extraPaths: string[],
  signal?: AbortSignal,
) {
  return resolvePatterns(await readDefaultFile(sparseAwareReader(root), signal), {
    list: async () => [...extraPaths, ...(await listProject(root, signal))],
    rootName: basename(root),
  });
}

/** Checks the path patterns of `settings` against the repository's files, and corrects common slips. */
export function resolveSettingsPatterns(
  folder: string,
  change: Change,
  settings: Settings,
  signal?: AbortSignal,
) {
  const root = change.root ?? findRepositoryRoot(folder) ?? folder;
  const list = async () => [
    ...change.files.map(({ path }) => path),
    ...(await (change.tree?.list(signal) ?? listProject(root, signal))),
  ];
  return resolvePatterns(settings, { list, rootName: basename(root) });
}

async function readNamedBaseline(path: string | false): Promise<Baseline | undefined> {
  const baseline = path === false ? undefined : await readBaselineFile(path);
  if (baseline || path === false) return baseline;
  throw new InputError(
    "bad-settings",
    `There is no baseline at ${path}. Make one with codelens baseline, or leave it out.`,
  );
}

function readerFor(folder: string, change: Change, fromBase: boolean): FileReader {
  if (change.kind === "patch") {
    // A patch has no base to read, but the files that it does not touch are the same there.
    const touched = new Set(fromBase ? change.files.map(({ path }) => path) : []);
    const read = sparseAwareReader(findRepositoryRoot(folder) ?? folder);
    return (paths, signal) =>
      read(
        paths.filter((path) => !touched.has(path)),
        signal,
      );
  }
  if (change.root && !fromBase) return sparseAwareReader(change.root);
  return (paths, signal) => change.read(fromBase ? "old" : "new", paths, signal);
}

async function readDefaultFile(read: FileReader, signal?: AbortSignal): Promise<Settings> {
  const [found, another] = await read(NAMES, signal);
  if (!found) return {};
  if (another) throw new InputError("bad-settings", `Both ${NAMES.join(" and ")} exist. Keep one.`);
  const [name, content] = found;
  if ("text" in content) return parseSettings(content.text, name);
  throw unreadable("settings", name, content.unreadable);
}

async function readNamedFile(path: string): Promise<Settings> {
  const text = await readConfigFile("settings", path);
  if (text === undefined) throw unreadable("settings", path, "there is no such file");
  return parseSettings(text, path);
}

/** A folder outside git may be as large as a home folder. */
const MAX_WALKED = 20_000;

/** The files of a project, by git where it can tell, and else the topmost ones on disk. */
async function listProject(root: string, signal?: AbortSignal): Promise<string[]> {
  const listing = existsSync(join(root, ".git"))
    ? await listWorktree(root, signal).catch(() => undefined)
    : undefined;
  if (listing) return listing.paths;
  const [paths, folders] = [[] as string[], [""]];
  for (const folder of folders) {
    signal?.throwIfAborted();
    if (paths.length + folders.length > MAX_WALKED) break;
    for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(
      () => [],
    )) {
      if (!entry.isDirectory()) paths.push(folder + entry.name);
      else if (!/^(\.git|node_modules)$/.test(entry.name)) folders.push(`${folder}${entry.name}/`);
    }
  }
  return paths;
}
