import { bySeverity, count, type Finding } from "@codelens/findings";
import * as z from "zod";
import system from "../../../../prompts/verify.md";
import type { ReplyCache } from "../../../cache/reply-cache.js";
import { hashOf } from "../../../input/hash.js";
import type { Model } from "../../../model/model.js";
import { estimateTokens } from "../../../model/tokens.js";
import type { DroppedFinding } from "../../result.js";
import type { TokenBudget } from "../ask/token-budget.js";
import { type Claim, renderClaims } from "./claims.js";

const MAX_IN_REQUEST = 5;
const MAX_REQUEST_BYTES = 40_000;
const FIXED_BYTES = Buffer.byteLength(system) + 400;

/** The reason comes first, so that the verdict follows from it. */
const verdictSchema = z.object({
  reason: z.string().max(500),
  verdict: z.enum(["confirmed", "refuted", "uncertain"]),
});
const replySchema = z.object({
  verdicts: z.array(z.object({ claim: z.int(), ...verdictSchema.shape })),
});
const storedSchema = verdictSchema.extend({ call: z.string() });

const sizeOf = (batch: Claim[]) => Buffer.byteLength(renderClaims(batch));

type Verdict = z.infer<typeof storedSchema>;

interface Verifier {
  model: Model;
  cache: ReplyCache;
  budget: TokenBudget;
  /** What the model's context holds. */
  maxBytes: number;
  redact(text: string): string;
  signal?: AbortSignal;
}

interface Verified {
  findings: Finding[];
  dropped: DroppedFinding[];
  warnings: string[];
  cachedCalls: number;
}

/** Has the model try to refute each finding. One that it cannot be asked about is kept, and counted. */
export async function verifyFindings(all: Claim[], verifier: Verifier): Promise<Verified> {
  const { model, cache, budget, redact, signal } = verifier;
  const maxBytes = Math.min(MAX_REQUEST_BYTES, verifier.maxBytes - FIXED_BYTES);
  // The least relevant code stands last.
  for (const each of all)
    while (each.sections.length > 1 && sizeOf([each]) > maxBytes) each.sections.pop();
  const keyOf = (item: Claim) => hashOf(model.name, model.variant, system, renderClaims([item]));
  const verdicts = new Map<Claim, Verdict>();
  for (const item of all) {
    const { data } = storedSchema.safeParse(await cache.get(keyOf(item)));
    if (data) verdicts.set(item, data);
  }
  const cachedCalls = new Set([...verdicts.values()].map(({ call }) => call)).size;

  const causes = new Set<string>();
  async function ask(batch: Claim[]): Promise<void> {
    const prompt = renderClaims(batch);
    if (!budget.take(estimateTokens(FIXED_BYTES + Buffer.byteLength(prompt)))) {
      causes.add("The token cap left no room for it.");
      return;
    }
    const request = { system, prompt, schema: replySchema, signal, onCall: budget.onCall };
    const reply = await model.generate(request);
    const call = hashOf(prompt).slice(0, 16);
    for (const [index, item] of batch.entries()) {
      const own = reply.verdicts.filter(({ claim }) => claim === index + 1);
      // A model that contradicts itself, or gives no reason, has refuted nothing.
      const found = own.find(({ verdict }) => verdict !== "refuted") ?? own[0];
      if (!found || (found.verdict === "refuted" && !isReason(found.reason, item))) {
        causes.add("The model gave no verdict.");
        continue;
      }
      const verdict = { call, verdict: found.verdict, reason: redact(found.reason) };
      verdicts.set(item, verdict);
      await cache.set(keyOf(item), verdict);
    }
  }
  const open = all.filter((item) => !verdicts.has(item));
  await Promise.all(
    toBatches(open, maxBytes).map((batch) =>
      ask(batch).catch((error: Error) => causes.add(error.message)),
    ),
  );

  const result: Verified = { findings: [], dropped: [], warnings: [], cachedCalls };
  for (const item of all) {
    const { finding } = item;
    const { verdict, reason } = verdicts.get(item) ?? {};
    if (verdict === "refuted")
      result.dropped.push({ title: finding.title, reason: `refuted on a second look: ${reason}` });
    else result.findings.push(verdict ? { ...finding, verdict } : finding);
  }
  const unverified = all.length - verdicts.size;
  if (unverified > 0)
    result.warnings.push(
      `${count(unverified, "finding")} of the model missed the verifying pass, and may be false. ${[...causes].slice(0, 3).join(" ")}`,
    );
  return result;
}

/** A small model often hands the claim back as its reason. */
function isReason(reason: string, { finding }: Claim): boolean {
  const words = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  return !["", finding.title, finding.explanation].some((text) => words(text) === words(reason));
}

/** A file's findings go together, and the most severe first, for a cap that may not reach to all. */
function toBatches(items: Claim[], maxBytes: number): Claim[][] {
  const batches: Claim[][] = [];
  const openOfFile = new Map<string, Claim[]>();
  for (const item of items.toSorted((a, b) => bySeverity(a.finding, b.finding))) {
    const open = openOfFile.get(item.finding.file);
    if (open && open.length < MAX_IN_REQUEST && sizeOf([...open, item]) <= maxBytes)
      open.push(item);
    else {
      const batch = [item];
      batches.push(batch);
      openOfFile.set(item.finding.file, batch);
    }
  }
  return batches;
}
