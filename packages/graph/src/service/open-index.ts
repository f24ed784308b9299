import { posix, relative, sep } from "node:path";
import { Indexer } from "../build/indexer.js";
import { contextStore, type NewContext } from "../store/contexts.js";
import { openUsage } from "../store/usage.js";
import { chooseRoot } from "../worktree/root.js";
import { diagnose } from "./health.js";
import { queriesOf } from "./queries.js";
import { upkeepOf } from "./upkeep.js";

export interface IndexOptions {
  /** The folder for all state. Nothing is written to the repository. */
  home: string;
  /** Files never to index or show, by their path from the root. */
  exclude?(path: string): boolean;
}

export type CodeIndex = ReturnType<typeof openIndex>;

/** The index of the repository around `folder`, or of the folder itself. Nothing is built until it is needed. */
export function openIndex(folder: string, { home, exclude = () => false }: IndexOptions) {
  const place = chooseRoot(folder);
  const state = ["index/", "contexts/", "usage.db"].map((name) =>
    posix.join(relative(place.root, home).split(sep).join("/"), name),
  );
  const indexer = new Indexer(
    { ...place, exclude: (path) => state.some((each) => path.startsWith(each)) || exclude(path) },
    home,
  );
  const usage = openUsage(home);
  return {
    root: indexer.place.root,
    isRepository: indexer.place.isRepository,
    ...queriesOf(indexer),
    ...upkeepOf(indexer),
    doctor: () => diagnose(indexer),

    async save(context: NewContext) {
      const { repository, view } = await indexer.scan();
      return contextStore(home, repository).save(context, view.name);
    },
    load: async (name: string) => contextStore(home, (await indexer.scan()).repository).load(name),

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
        // A count that cannot be written is not worth the answer.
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
