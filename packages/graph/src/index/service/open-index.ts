import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join, parse, posix, relative, sep } from "node:path";
import { InputError } from "@codelens/git";
import { findRepositoryRoot } from "@codelens/git/repository";
import { Indexer } from "../build/indexer.js";
import { type NewContext, openContexts } from "../store/contexts.js";
import { openUsage } from "../store/usage.js";
import { diagnose } from "./health.js";
import { maintenanceOf } from "./maintenance.js";
import { queriesOf } from "./queries.js";

export interface IndexOptions {
  /** The folder for all state. Nothing is written to the repository. */
  home: string;
  /** Files not to index or show, by their path from the root. Private and encrypted ones never are. */
  exclude?(path: string): boolean;
  /** Removes the secrets from a file's text, with each line in its place, before it is indexed or shown. */
  redact(text: string, path: string): string;
}

export type CodeIndex = ReturnType<typeof openIndex>;

/** The index of the repository around `folder`, or of the folder itself. Nothing is built until it is needed. */
export function openIndex(folder: string, { home, exclude = () => false, redact }: IndexOptions) {
  const place = chooseRoot(folder);
  const state = ["index/", "contexts/", "usage.db"].map((name) =>
    posix.join(relative(place.root, home).split(sep).join("/"), name),
  );
  const indexer = new Indexer(
    {
      ...place,
      redact,
      exclude: (path) => state.some((each) => path.startsWith(each)) || exclude(path),
    },
    home,
  );
  const usage = openUsage(home);
  const contexts = async () => openContexts(home, await indexer.scan());
  return {
    root: indexer.place.root,
    isRepository: indexer.place.isRepository,
    ...queriesOf(indexer),
    ...maintenanceOf(indexer),
    doctor: () => diagnose(indexer),

    save: async (context: NewContext) => (await contexts()).save(context),
    async load(name: string) {
      const saved = await contexts();
      const found = saved.load(name);
      const advice = found.context ? undefined : saved.adviceOn(name);
      if (advice) indexer.warnings.add(advice);
      return found;
    },

    /** Counts an answer of `bytes`, which spared reading the files at `paths`. */
    recordUse(tool: string, bytes: number, paths: Iterable<string>): void {
      const scan = indexer.lastScan;
      const whole = [...new Set(paths)].reduce(
        (sum, path) => sum + (scan?.files.get(path)?.size ?? 0),
        0,
      );
      try {
        if (scan) usage.record(scan.repository, tool, bytes, Math.max(0, whole - bytes));
      } catch {
        // A failure to record usage must not fail the query.
      }
    },

    /** What went wrong and was mended since the last call, such as a damaged index. */
    takeWarnings(): string[] {
      const warnings = [...indexer.warnings];
      indexer.warnings.clear();
      return warnings;
    },

    /** Stops any build. What it has parsed is kept for the next. */
    close: () => indexer.close().finally(usage.close),
  };
}

function isTooWide(folder: string): boolean {
  if (folder === parse(folder).root) return true;
  try {
    return folder === realpathSync.native(homedir());
  } catch {
    return false;
  }
}

/** The repository around `folder`, or else the folder itself. */
function chooseRoot(folder: string): { root: string; isRepository: boolean } {
  const repository = findRepositoryRoot(folder);
  // A home folder that keeps its settings in git is not the project of all below it.
  if (repository && !isTooWide(repository)) return { root: repository, isRepository: true };
  const root = realpathSync.native(folder);
  if (["HEAD", "objects", "refs"].every((name) => existsSync(join(root, name)))) {
    throw InputError.usage(
      `${root} is a bare repository, with no files to index. Run in a clone of it.`,
    );
  }
  if (!isTooWide(root)) return { root, isRepository: false };
  throw InputError.usage(
    `${root} is your home or top folder, and indexing it would read all your files. Run in a project's folder, or name one with -C FOLDER (for codelens-mcp, --cwd FOLDER).`,
  );
}
