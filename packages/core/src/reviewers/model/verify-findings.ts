import { bySeverity, count, type Finding } from "@codelens/findings";
import * as z from "zod";
import system from "../../../prompts/verify.md";
import { withoutEmbeddedData } from "../../input/embedded-data.js";
import { hashOf, shortHash } from "../../input/hash.js";
import { diffLines, lineAt, lineNumbers, linesBetween } from "../../input/lines.js";
import type { ReviewInput } from "../../input/read-input.js";
import type { RepositoryFiles } from "../../input/repository-files.js";
import type { SourceFile } from "../../input/source-file.js";
import type { Model } from "../../model/model.js";
import { readReply } from "../../model/reply/read-reply.js";
import { estimateTokens } from "../../model/tokens.js";
import type { DroppedFinding } from "../result.js";
import type { TokenBudget } from "./ask-model.js";
import type { Chunk } from "./brief/chunks.js";
import type { Plan } from "./brief/make-brief.js";
import { quotedSection } from "./context/guidance.js";
import { renderHeading, renderListing, surroundingLines } from "./context/listing.js";
import { renderExcerpt } from "./context/snippets.js";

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

interface VerifyOptions {
  model: Model;
  budget: TokenBudget;
  signal?: AbortSignal;
  /** Whether code outside the diff may be shown. */
  withContext: boolean;
}

/** Has the model try to refute each finding. One that it cannot be asked about is kept, and counted. */
export async function verifyFindings(
  { files, redact }: ReviewInput,
  plan: Plan,
  accepted: ReadonlyMap<Finding, string[]>,
  { model, budget, signal, withContext }: VerifyOptions,
) {
  const cache = plan.cache.replies;
  const maxBytes = Math.min(MAX_REQUEST_BYTES, plan.policy.limits.request - FIXED_BYTES);
  const firstChunks = new Map(plan.chunks.toReversed().map((chunk) => [chunk.path, chunk]));
  const all = Array.from(accepted, ([finding, missingEvidence]) => {
    const chunk = firstChunks.get(finding.file);
    const claim = toClaim(finding, { files, chunk, missingEvidence, withContext });
    // The least relevant code is last.
    while (claim.sections.length > 1 && sizeOf([claim]) > maxBytes) claim.sections.pop();
    return claim;
  });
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
    // A user's own model may return anything.
    const reply = readReply(JSON.stringify(await model.generate(request)) ?? "", replySchema);
    const given = "value" in reply ? reply.value.verdicts : [];
    const call = shortHash(prompt);
    for (const [index, item] of batch.entries()) {
      const own = given.filter(({ claim }) => claim === index + 1);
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

  const findings: Finding[] = [];
  const dropped: DroppedFinding[] = [];
  for (const item of all) {
    const { finding } = item;
    const { verdict, reason } = verdicts.get(item) ?? {};
    if (verdict === "refuted")
      dropped.push({ title: finding.title, reason: `refuted on a second look: ${reason}` });
    else findings.push(verdict ? { ...finding, verdict } : finding);
  }
  const unverified = all.length - verdicts.size;
  const warning = `${count(unverified, "finding")} of the model missed the verifying pass, and may be false. ${[...causes].slice(0, 3).join(" ")}`;
  return { findings, dropped, warnings: unverified > 0 ? [warning] : [], cachedCalls };
}

/** A small model often just repeats the claim as its reason. */
function isReason(reason: string, { finding }: Claim): boolean {
  const words = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  return !["", finding.title, finding.explanation].some((text) => words(text) === words(reason));
}

/** Batches by file, most severe first, since the token cap may not cover every batch. */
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

const NEAR_FINDING = 12;
const NEAR_EVIDENCE = 6;
const MAX_QUOTED_LINES = 40;
/** All the lines of a deleted file stand at one place in the new version. */
const MAX_LISTED_LINES = 400;
const SURROUNDING_BYTES = 3000;
const MAX_SNIPPETS = 4;

/** A finding with all that a second reader needs to judge it. */
interface Claim {
  finding: Finding;
  text: string;
  /** Those that several findings share are sent once. */
  sections: string[];
}

interface ClaimContext {
  files: RepositoryFiles;
  /** The first chunk of the finding's file, if the change touches that. */
  chunk?: Chunk;
  /** The places that the finding cited and that hold no such code. */
  missingEvidence: string[];
  withContext: boolean;
}

function toClaim(finding: Finding, context: ClaimContext): Claim {
  const { files, chunk, missingEvidence, withContext } = context;
  const { file, line, rule, title, explanation, evidence } = finding;
  const endLine = Math.min(finding.endLine ?? line, line + MAX_QUOTED_LINES);
  const source = files.sendable(file);
  const show = (path: string, from: number, to: number, bytes: number) => {
    const shown = files.sendable(path);
    return shown ? listAround(shown, from, to, withContext ? bytes : undefined) : [];
  };
  const isNear = (item: Finding["evidence"][number]) =>
    item.file === file && item.line > line - NEAR_FINDING && item.line < endLine + NEAR_FINDING;
  const isAboutRules = rule === "convention" || rule === "style";
  const sections = [
    show(file, line - NEAR_FINDING, endLine + NEAR_FINDING, SURROUNDING_BYTES),
    isAboutRules ? (chunk?.guidance ?? []) : [],
    ...evidence
      .filter((item) => !isNear(item))
      .map((item) => show(item.file, item.line - NEAR_EVIDENCE, item.line + NEAR_EVIDENCE, 0)),
    (chunk?.snippets ?? []).slice(0, MAX_SNIPPETS).map(({ text }) => text),
  ].flat();
  const claim = [
    `${rule}, in ${JSON.stringify(file)} at line ${line}: ${title}`,
    ...(finding.removed?.map((text) => `    -|${text}`) ??
      linesBetween(source?.code ?? [], line, endLine).map(
        (text) => `    ${withoutEmbeddedData(text)}`,
      )),
    explanation,
    ...evidence.map((item) => `Evidence in ${item.file} at line ${item.line}: ${item.note}`),
    ...missingEvidence.map((place) => `It also cites code that is not there, in ${place}.`),
  ];
  return { finding, text: claim.join("\n"), sections };
}

/** With no `surroundingBytes`, only lines of the diff are shown. */
function listAround(source: SourceFile, from: number, to: number, surroundingBytes?: number) {
  const changed = diffLines(source.file)
    .filter(({ newLine }) => newLine >= from && newLine <= to)
    .slice(0, MAX_LISTED_LINES);
  const listed = new Set(changed.flatMap((line) => (line.kind === "removed" ? [] : line.newLine)));
  const near = surroundingBytes === undefined ? [] : lineNumbers(from, to);
  const around = [
    ...new Set([...near, ...surroundingLines(source, changed, surroundingBytes ?? 0)]),
  ]
    .filter((line) => !listed.has(line))
    .filter((line) => lineAt(source.code, line) !== undefined);
  if (changed.length > 0)
    return renderHeading(source, 1, 1) + renderListing(source, changed, around);
  return around.length > 0 ? renderExcerpt(source, "the change leaves these lines", around) : [];
}

function renderClaims(items: readonly Claim[]): string {
  return [
    ...new Set(items.flatMap(({ sections }) => sections)),
    ...items.map(({ text }, index) => quotedSection(`CLAIM ${index + 1}`, text)),
  ].join("\n");
}
