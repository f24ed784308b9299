import { isProse } from "@codelens/git/paths";
import type { Prepared } from "../../../input/read-input.js";
import type { PipelineOptions } from "../../../options.js";
import { DEFAULT_MAX_TOKENS } from "../../../settings/settings.js";
import type { Answer } from "../accept/split-reply.js";
import { guidanceFinder, quotedSection } from "../context/guidance.js";
import { gatherSnippets } from "../context/snippets.js";
import { type AnswerStore, answerStore } from "./answer-cache.js";
import { fitBudget } from "./budget.js";
import { bareTokens, FIXED_BYTES, SYSTEM_PROMPT, sizeOf, toBundles } from "./bundles.js";
import { type Part, toParts } from "./chunks.js";
import { THOROUGHNESS } from "./depth.js";
import { contextAllowance } from "./render-chunks.js";
import {
  CONTEXT_FIXED_BYTES,
  CONTEXT_INSTRUCTIONS,
  type Request,
  type Terms,
  toRequests,
} from "./requests.js";
import { assignShards } from "./shards.js";
import { AMPLE_ROOM, type Room, roomFor, tokensIn } from "./size-limits.js";

export interface RequestPlan {
  /** For a shard: which shard each file belongs to. */
  owners?: Map<string, number>;
  parts: Part[];
  cached: Map<Part, Answer>;
  system: string;
  terms: Terms;
  requests: Request[];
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
  const { settings = {}, shard, addendum } = options;
  const { depth = "standard", context = true, maxTokens = DEFAULT_MAX_TOKENS } = settings;
  const thoroughness = THOROUGHNESS[depth];
  const room = await roomOf(prepared, options);
  const first = toParts(prepared.candidates, {
    guidanceFor: guidanceFinder(options, prepared, room.guidance),
    snippets: await gatherSnippets(prepared, context ? (options.graph?.related ?? []) : []),
    findings: prepared.analyzed?.findings,
    maxBytes: room.part,
  });
  const repeats = Object.entries(thoroughness.passes).flatMap(([pass, text]) => {
    const focus = quotedSection("FOCUS", text.trim());
    return first
      .filter(({ path }) => !isProse(path))
      .map((part) => ({ ...part, pass, guidance: [...part.guidance, focus] }));
  });
  const all = [...first, ...repeats];
  const division = shard && assignShards(toBundles(all, room.bundle), shard);
  const parts = all.filter(({ path }) => !division || division.owners.get(path) === shard?.index);
  const store = answerStore(prepared, options);
  const cached = await store.find(parts);
  const { bundles, leftOut } = fitBudget(
    parts.filter((part) => !cached.has(part)),
    maxTokens,
    room.bundle,
    cached.size === 0 ? division?.bundles : undefined,
  );

  // Changed lines come first under a tight cap, even before the instructions for context.
  const needed = bareTokens(bundles) + 2 * bundles.length * tokensIn(CONTEXT_FIXED_BYTES);
  const couldLook = context && prepared.change.tree !== undefined;
  const isPinched = couldLook && needed > maxTokens;
  const looksOutside = couldLook && !isPinched;
  const allowance = contextAllowance(first) * (depth === "deep" ? 2 : 1);
  const contextRatio = context ? allowance / sizeOf(first) : 0;
  const terms = { thoroughness, room, looksOutside, isPinched, contextRatio };
  return {
    owners: division?.owners,
    parts,
    cached,
    system: [SYSTEM_PROMPT, looksOutside && CONTEXT_INSTRUCTIONS, addendum]
      .filter(Boolean)
      .join("\n"),
    terms,
    requests: toRequests(bundles, terms, maxTokens),
    leftOut: new Set(leftOut),
    maxTokens,
    store,
  };
}

async function roomOf({ candidates }: Prepared, options: PipelineOptions): Promise<Room> {
  const { model, signal, addendum = "" } = options;
  const limit = candidates.length > 0 ? await model?.maxInputTokens?.(signal) : undefined;
  if (limit === undefined) return AMPLE_ROOM;
  return roomFor(limit, FIXED_BYTES + CONTEXT_FIXED_BYTES + Buffer.byteLength(addendum));
}

export function overBudgetReason({ maxTokens, requests }: RequestPlan, isCached: boolean): string {
  const again =
    isCached && requests.length > 0 ? ", or run the review again: cached files cost nothing" : "";
  return `Left out by the token cap of ${maxTokens.toLocaleString("en-US")}. Raise the cap${again}.`;
}
