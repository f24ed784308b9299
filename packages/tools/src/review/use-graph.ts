import { hash } from "node:crypto";
import { type GraphEvidence, pathMatcher, type Settings } from "@codelens/core";
import type { Cache, Change } from "@codelens/git";
import { warmUpParser } from "@codelens/graph/parser";

interface GraphOptions extends Pick<Settings, "context" | "ignore"> {
  reach?: boolean;
  cache?: Cache;
  waitForCache?: boolean;
}

/**
 * Runs `work` with what the code graph knows of the change. It is not cancellable, like the other
 * checks: a cancelled review still reports what they found.
 */
export async function useGraph<T>(
  change: Change,
  { context, ignore = [], reach, cache, waitForCache = true }: GraphOptions,
  work: (graph: Promise<GraphEvidence>) => Promise<T>,
): Promise<T> {
  const { openChangeGraph } = await import("@codelens/graph");
  let onParse = () => {};
  const parsing = new Promise((resolve) => (onParse = () => setImmediate(resolve)));
  const isIgnored = pathMatcher(ignore);
  const graph = openChangeGraph(change, { context, reach, isIgnored, cache, onParse });
  // The parser gets its files first, so that the text checks run while it works.
  await Promise.race([parsing, graph]);
  const closing = graph.then(({ close }) => close());
  closing.catch(() => {});
  return work(graph).finally(() => waitForCache && closing);
}

/** While git works, starts the graph's parser unless the cache is likely to do, and loads its code. */
export async function preloadGraph(options: {
  commit?: string;
  patch?: string;
  graphCache?: Cache;
}) {
  const { commit, patch, graphCache } = options;
  const key = hash("sha256", `reviewed ${commit}`);
  const isKnown = commit && (await graphCache?.get(key).catch(() => false));
  if (patch === undefined && !isKnown) {
    warmUpParser();
    if (commit) await graphCache?.set(key, true).catch(() => {});
  }
  await import("@codelens/graph");
}
