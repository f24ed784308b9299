import { type GraphEvidence, pathMatcher, type Settings } from "@codelens/core";
import type { Cache, Change } from "@codelens/git";

/**
 * Runs `work` with what the code graph knows of the change. It is not cancellable, like the other
 * checks: a cancelled review still reports what they found.
 */
export async function useGraph<T>(
  change: Change,
  { context, ignore = [], cache }: Pick<Settings, "context" | "ignore"> & { cache?: Cache },
  work: (graph: Promise<GraphEvidence>) => Promise<T>,
): Promise<T> {
  const { openChangeGraph } = await import("@codelens/graph");
  const graph = openChangeGraph(change, {
    context,
    isIgnored: pathMatcher(ignore),
    cache,
    keepWarm: true,
  });
  return work(graph).finally(async () => (await graph).close());
}
