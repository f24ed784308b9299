import type { Finding } from "@codelens/findings";
import { bySeverity, count } from "@codelens/findings";
import * as z from "zod";
import system from "../../../../prompts/verify.md";
import type { ReplyCache } from "../../../cache/reply-cache.js";
import { hashOf } from "../../../input/hash.js";
import type { Model } from "../../../model/model.js";
import type { DroppedFinding } from "../../../report/report.js";
import type { Spending } from "../ask/spending.js";
import { tokensIn } from "../brief/size-limits.js";
import { type Challenge, renderChallenges } from "./claims.js";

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

const sizeOf = (batch: Challenge[]) => Buffer.byteLength(renderChallenges(batch));

type Verdict = z.infer<typeof storedSchema>;

export interface Verifier {
  model: Model;
  cache: ReplyCache;
  spending: Spending;
  /** What the model's context holds. */
  maxBytes: number;
  redact(text: string): string;
  signal?: AbortSignal;
}

export interface Verified {
  findings: Finding[];
  dropped: DroppedFinding[];
  warnings: string[];
  cachedCalls: number;
}

/** Has the model try to refute each finding. One that it cannot be asked about is kept, and counted. */
export async function refuteFindings(all: Challenge[], verifier: Verifier): Promise<Verified> {
  const { model, cache, spending, redact, signal } = verifier;
  const maxBytes = Math.min(MAX_REQUEST_BYTES, verifier.maxBytes - FIXED_BYTES);
  // The least relevant code stands last.
  for (const each of all)
    while (each.sections.length > 1 && sizeOf([each]) > maxBytes) each.sections.pop();
  const keyOf = (challenge: Challenge) =>
    hashOf(model.name, model.variant, system, renderChallenges([challenge]));
  const verdicts = new Map<Challenge, Verdict>();
  for (const challenge of all) {
    const { data } = storedSchema.safeParse(await cache.get(keyOf(challenge)));
    if (data) verdicts.set(challenge, data);
  }
  const cachedCalls = new Set([...verdicts.values()].map(({ call }) => call)).size;

  const causes = new Set<string>();
  async function ask(batch: Challenge[]): Promise<void> {
    const prompt = renderChallenges(batch);
    if (!spending.take(tokensIn(FIXED_BYTES + Buffer.byteLength(prompt)))) {
      causes.add("The token cap left no room for it.");
      return;
    }
    const request = { system, prompt, schema: replySchema, signal, onCall: spending.onCall };
    const reply = await model.generate(request);
    const call = hashOf(prompt).slice(0, 16);
    for (const [index, challenge] of batch.entries()) {
      const own = reply.verdicts.filter(({ claim }) => claim === index + 1);
      // A model that contradicts itself, or gives no reason, has refuted nothing.
      const found = own.find(({ verdict }) => verdict !== "refuted") ?? own[0];
      if (!found || (found.verdict === "refuted" && !isReason(found.reason, challenge))) {
        causes.add("The model gave no verdict.");
        continue;
      }
      const verdict = { call, verdict: found.verdict, reason: redact(found.reason) };
      verdicts.set(challenge, verdict);
      await cache.set(keyOf(challenge), verdict);
    }
  }
  const open = all.filter((challenge) => !verdicts.has(challenge));
  await Promise.all(
    toBatches(open, maxBytes).map((batch) =>
      ask(batch).catch((error: Error) => causes.add(error.message)),
    ),
  );

  const result: Verified = { findings: [], dropped: [], warnings: [], cachedCalls };
  for (const challenge of all) {
    const { finding } = challenge;
    const { verdict, reason } = verdicts.get(challenge) ?? {};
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
function isReason(reason: string, { finding }: Challenge): boolean {
  const words = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  return !["", finding.title, finding.explanation].some((text) => words(text) === words(reason));
}

/** A file's findings go together, and the most severe first, for a cap that may not reach to all. */
function toBatches(challenges: Challenge[], maxBytes: number): Challenge[][] {
  const batches: Challenge[][] = [];
  const openOfFile = new Map<string, Challenge[]>();
  for (const challenge of challenges.toSorted((a, b) => bySeverity(a.finding, b.finding))) {
    const open = openOfFile.get(challenge.finding.file);
    if (open && open.length < MAX_IN_REQUEST && sizeOf([...open, challenge]) <= maxBytes)
      open.push(challenge);
    else {
      const batch = [challenge];
      batches.push(batch);
      openOfFile.set(challenge.finding.file, batch);
    }
  }
  return batches;
}
