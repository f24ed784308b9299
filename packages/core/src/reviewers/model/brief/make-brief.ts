import { isProse } from "@codelens/git/paths";
import CONTEXT_INSTRUCTIONS from "../../../../prompts/context.md";
import SYSTEM_PROMPT from "../../../../prompts/review.md";
import { shortHash } from "../../../input/hash.js";
import type { ReviewInput } from "../../../input/read-input.js";
import type { Owners } from "../../../input/shard.js";
import type { RejectedEntry } from "../../../model/model.js";
import type { ModelErrorCode } from "../../../model/model-error.js";
import { estimateTokens } from "../../../model/tokens.js";
import { DEFAULT_MAX_TOKENS } from "../../../settings/settings.js";
import type { ModelReviewOptions } from "../../options.js";
import { guidanceFinder, quotedSection } from "../context/guidance.js";
import { gatherSnippets } from "../context/snippets.js";
import { type AnswerCache, answerCache, REPLY_JSON_SCHEMA } from "./answer-cache.js";
import { assignShards, baseTokens, FIXED_BYTES, fitBudget, sizeOf, toBundles } from "./bundles.js";
import { type Chunk, toChunks } from "./chunks.js";
import { DEFAULT_LIMITS, DEPTH_PROFILES, limitsFor, type SizeLimits } from "./limits.js";
import { contextAllowance } from "./render-chunks.js";
import type { Answer } from "./reply.js";
import { CONTEXT_FIXED_BYTES, type Request, type RequestPolicy, toRequests } from "./requests.js";

/** All that a reviewer is given, as plain data. */
interface Brief {
  /** Changes with anything in the brief, and with the files that it is about. */
  id: string;
  instructions: string;
  /** The JSON Schema of the reply to each part. */
  schema: object;
  /** Each can be reviewed on its own. */
  parts: { id: string; files: string[]; text: string }[];
}

/** The outcome of one part of a brief, whoever reviewed it, as plain data. */
export interface PartReply {
  id: string;
  /** Untrusted, and not yet validated. */
  reply?: unknown;
  /** Why there is no reply. */
  error?: { code?: ModelErrorCode; message: string };
  /** The findings that were already left out of the reply as malformed. */
  rejected?: readonly RejectedEntry[];
  /** What the reviewer saw beside the changed files. Default: what the part shows. */
  seen?: { shown: readonly string[] } & Pick<Answer, "lookUps" | "cappedAt">;
}

/** A brief, and the state behind it. Another process gets the same plan from the same input. */
export interface Plan {
  readonly brief: Brief;
  /** One for each part of the brief, with its id. */
  readonly requests: readonly Request[];
  readonly chunks: readonly Chunk[];
  /** These are answered already, and not in the brief. */
  readonly cached: ReadonlyMap<Chunk, Answer>;
  /** Those over the token cap. Cached chunks cost nothing, so the next review gets to these. */
  readonly leftOut: ReadonlySet<Chunk>;
  readonly policy: RequestPolicy;
  readonly maxTokens: number;
  readonly cache: AnswerCache;
  /** Set for a shard. */
  readonly owners?: Owners;
  readonly warnings: readonly string[];
}

/** Decides what to send. A review and a dry run share it, so that the dry run is exact. */
export async function makeBrief(input: ReviewInput, options: ModelReviewOptions): Promise<Plan> {
  const { settings = {}, shard, addendum } = options;
  const { depth = "standard", context = true, maxTokens = DEFAULT_MAX_TOKENS } = settings;
  const profile = DEPTH_PROFILES[depth];
  const limits = await sizeLimits(input, options);
  const findGuidance = guidanceFinder(options, input.redact, limits.guidance);
  const guidance = new Map(
    input.candidates.map(({ file }) => [file.path, findGuidance(file.path)]),
  );
  const first = toChunks(input.candidates, {
    guidanceFor: (path) => guidance.get(path)?.sections ?? [],
    snippets: await gatherSnippets(input, context ? (options.graph?.related ?? []) : []),
    findings: options.reported,
    maxBytes: limits.chunk,
  });
  const repeats = Object.entries(profile.passes).flatMap(([pass, text]) => {
    const focus = quotedSection("FOCUS", text.trim());
    return first
      .filter(({ path }) => !isProse(path))
      .map((chunk) => ({ ...chunk, pass, guidance: [...chunk.guidance, focus] }));
  });
  const all = [...first, ...repeats];
  const division = shard && assignShards(toBundles(all, limits.bundle), shard);
  const chunks = all.filter(({ path }) => !division || division.owners.get(path) === shard?.index);
  const cache = answerCache(input, options);
  const cached = await cache.find(chunks);
  const { bundles, leftOut } = fitBudget(
    chunks.filter((chunk) => !cached.has(chunk)),
    maxTokens,
    limits.bundle,
    cached.size === 0 ? division?.bundles : undefined,
  );

  // Changed lines come first under a tight cap, even before the instructions for context.
  const needed = baseTokens(bundles) + 2 * bundles.length * estimateTokens(CONTEXT_FIXED_BYTES);
  const hasTree = context && input.change.tree !== undefined;
  const isCapped = hasTree && needed > maxTokens;
  const canLookUp = hasTree && !isCapped;
  const allowance = contextAllowance(first) * (depth === "deep" ? 2 : 1);
  const contextRatio = context ? allowance / sizeOf(first) : 0;
  const policy = { profile, limits, canLookUp, isCapped, contextRatio };
  const requests = toRequests(bundles, policy, maxTokens);
  const instructions = [SYSTEM_PROMPT, canLookUp && CONTEXT_INSTRUCTIONS, addendum];
  return {
    brief: toBrief(instructions.filter(Boolean).join("\n"), requests),
    requests,
    chunks,
    cached,
    leftOut: new Set(leftOut),
    policy,
    maxTokens,
    cache,
    owners: division?.owners,
    warnings: [...new Set([...guidance.values()].flatMap(({ warnings }) => warnings))],
  };
}

function toBrief(instructions: string, requests: readonly Request[]): Brief {
  const parts = requests.map(({ id, bundle, prompt }) => ({
    id,
    files: [...new Set(bundle.map(({ path }) => path))],
    text: prompt,
  }));
  // A file may change outside the lines that the brief shows.
  const versions = requests.flatMap(({ bundle }) => bundle.map(({ version }) => version));
  const id = shortHash(instructions, parts, versions);
  return { id, instructions, schema: REPLY_JSON_SCHEMA, parts };
}

async function sizeLimits(
  { candidates }: ReviewInput,
  options: ModelReviewOptions,
): Promise<SizeLimits> {
  const { model, signal, addendum = "" } = options;
  const limit = candidates.length > 0 ? await model?.maxInputTokens?.(signal) : undefined;
  if (limit === undefined) return DEFAULT_LIMITS;
  return limitsFor(limit, FIXED_BYTES + CONTEXT_FIXED_BYTES + Buffer.byteLength(addendum));
}
