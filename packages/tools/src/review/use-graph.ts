import { hash } from "node:crypto";
import { channel } from "node:diagnostics_channel";
import { type GraphEvidence, pathMatcher, type Settings } from "@codelens/core";
import type { Cache, Change } from "@codelens/git";
import { warmUpParser } from "@codelens/graph/parser";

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
  // The command's loader tunes V8 when a review's code has loaded.
  channel("codelens:graph").publish(undefined);
  let onParse = () => {};
  const parsing = new Promise((resolve) => (onParse = () => setImmediate(resolve)));
  const isIgnored = pathMatcher(ignore);
  const graph = openChangeGraph(change, { context, reach, isIgnored, cache, onParse });
  // The parser gets its files first, so that the text checks run while it works.
  await Promise.race([parsing, graph]);
  const closing = graph.then(({ close }) => close());
  closing.catch(() => {});
  return work(graph).finally(() => closing);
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
