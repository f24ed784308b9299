import { guidanceFinder } from "../gather/guidance.js";
import type { PipelineOptions } from "../pipeline/options.js";
import type { Prepared } from "../pipeline/prepare.js";
import { DEFAULT_MAX_TOKENS } from "../settings/settings.js";
import { assignShards } from "../shards/assign.js";
import { type Answer, type AnswerStore, answerStore } from "./answers.js";
import { fitBudget } from "./budget.js";
import type { Bundle } from "./bundles.js";
import { type Part, toParts } from "./parts.js";

export interface RequestPlan {
  /** For a shard: which shard each file belongs to. */
  owners?: Map<string, number>;
  parts: Part[];
  cached: Map<Part, Answer>;
  bundles: Bundle[];
  /** Parts over the token cap. Cached parts cost nothing, so the next review gets to these. */
  leftOut: Set<Part>;
  maxTokens: number;
  store: AnswerStore;
}

/** Decides what to send. A review and a dry run share it, so that the dry run is exact. */
export async function planRequests(
  prepared: Prepared,
  options: PipelineOptions,
): Promise<RequestPlan> {
  const { settings = {} } = options;
  const guidanceFor = guidanceFinder(options, prepared.sources.redact);
  const all = toParts(prepared.candidates, guidanceFor);
  const division = options.shard && assignShards(all, options.shard);
  const parts = all.filter(
    ({ path }) => !division || division.owners.get(path) === options.shard?.index,
  );
  const store = answerStore(options, (message) => prepared.warnings.push(message));
  const cached = await store.find(parts);
  const maxTokens = settings.maxTokens ?? DEFAULT_MAX_TOKENS;
  const unanswered = parts.filter((part) => !cached.has(part));
  const { bundles, leftOut } = fitBudget(
    unanswered,
    maxTokens,
    cached.size === 0 ? division?.bundles : undefined,
  );
  return {
    owners: division?.owners,
    parts,
    cached,
    bundles,
    leftOut: new Set(leftOut),
    maxTokens,
    store,
  };
}

export function overBudgetReason({ maxTokens, bundles }: RequestPlan, isCached: boolean): string {
  const again =
    isCached && bundles.length > 0 ? ", or run the review again: cached files cost nothing" : "";
  return `Left out by the token cap of ${maxTokens.toLocaleString("en-US")}. Raise the cap${again}.`;
}
