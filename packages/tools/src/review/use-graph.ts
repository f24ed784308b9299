import { hash } from "node:crypto";
import { type GraphEvidence, pathMatcher, type Settings } from "@codelens/core";
import type { Cache, Change } from "@codelens/git";

/**
 * Runs `work` with what the code graph knows of the change. It is not cancellable, like the other
 * checks: a cancelled review still reports what they found.
 */
export async function useGraph<T>(
  change: Change,
  {
    context,
    ignore = [],
    reach,
    cache,
  }: Pick<Settings, "context" | "ignore"> & { reach?: boolean; cache?: Cache },
  work: (graph: Promise<GraphEvidence>) => Promise<T>,
): Promise<T> {
  const { openChangeGraph } = await import("@codelens/graph");
  const graph = openChangeGraph(change, {
    context,
    reach,
    isIgnored: pathMatcher(ignore),
    cache,
  });
  return work(graph).finally(async () => (await graph).close());
}

/** Loads the graph's code while git works, and starts its parser unless the cache is likely to do. */
export async function preloadGraph(options: {
  commit?: string;
  patch?: string;
  graphCache?: Cache;
}) {
  const { warmUpParser } = await import("@codelens/graph");
  const { commit, patch, graphCache } = options;
  const key = hash("sha256", `reviewed ${commit}`);
  if (patch !== undefined || (commit && (await graphCache?.get(key).catch(() => false)))) return;
  warmUpParser();
  if (commit) await graphCache?.set(key, true).catch(() => {});
}
