import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import {
  type DroppedFinding,
  type Finding,
  ModelError,
  type Report,
  type TokenCounts,
  type Usage,
} from "@codelens/core";
import { count } from "@codelens/findings";
import { captureChange, InputError } from "@codelens/git";
import { reviewRepository } from "@codelens/tools";
import type { EvalContext } from "../../io/context.js";
import { keyOf, loadJson, saveJson } from "../../io/files.js";
import type { Case } from "../cases/case.js";
import { ARMS, type ReviewArm, type ReviewEvaluationOptions } from "./options.js";
import type { ModelUnderTest } from "./plan.js";
import { recorder } from "./recorder.js";

export type Cost = Pick<Usage, "calls" | "inputTokens" | "outputTokens">;

/** One arm's review of one case, before scoring. */
export interface Outcome {
  status: "complete" | "incomplete" | "not-run";
  reason?: string;
  files?: number;
  findings: Finding[];
  dropped?: DroppedFinding[];
  warnings?: string[];
  usage?: Cost;
  elapsedMs?: number;
}

export interface ReviewRun extends EvalContext {
  options: ReviewEvaluationOptions;
  arms: ReviewArm[];
  subject?: ModelUnderTest;
  folder: string;
  stage(each: Case, into: string): Promise<string>;
  onPaid(tokens: TokenCounts): void;
  /** Called for an error that every later request would get too, such as a bad key. */
  onFatal(error: ModelError): void;
}

const outcomeFile = (folder: string, { id }: Case, arm: ReviewArm) =>
  join(folder, "reviews", keyOf(id), `${arm}.json`);

export async function loadOutcome(folder: string, each: Case, arm: ReviewArm): Promise<Outcome> {
  return (
    (await loadJson<Outcome>(outcomeFile(folder, each, arm))) ?? { status: "not-run", findings: [] }
  );
}

/** Runs the arms that have no complete review of this case yet. */
export async function reviewCase(run: ReviewRun, each: Case): Promise<void> {
  const { folder, subject, signal } = run;
  const open = new Set<ReviewArm>();
  for (const arm of run.arms)
    if ((await loadOutcome(folder, each, arm)).status !== "complete") open.add(arm);
  if (open.size === 0) return;

  async function finish(arm: ReviewArm, outcome: Outcome): Promise<void> {
    await saveJson(outcomeFile(folder, each, arm), outcome);
    open.delete(arm);
    const { reason, findings } = outcome;
    const result = reason ? `incomplete. ${reason}` : count(findings.length, "finding");
    run.onProgress?.(`${each.id}, ${arm}: ${result}`);
  }
  const stage = join(folder, "stage", keyOf(each.id));
  const clear = () => rm(stage, { recursive: true, force: true, maxRetries: 5 });
  const startReview =
    subject && recorder(subject, join(folder, "replies", keyOf(each.id)), run.onPaid);
  try {
    await clear();
    await mkdir(stage, { recursive: true });
    const commit = await run.stage(each, stage);
    await checkCase(each, stage, commit, signal);
    for (const arm of open) {
      const began = Date.now();
      const { model: usesModel, context, verify } = ARMS[arm];
      const recording = usesModel ? startReview?.() : undefined;
      const { depth = "standard", maxTokens } = run.options;
      const report = await reviewRepository(stage, {
        commit,
        model: recording?.model,
        verify,
        background: each.background,
        settings: { context, depth, maxTokens },
        settingsFrom: "base",
        baselineFile: false,
        signal,
      });
      if (signal?.aborted) return;
      const errors = recording?.errors() ?? [];
      const elapsedMs = recording?.elapsedMs() ?? Date.now() - began;
      // The replies fitted the schema but held no review, and would fail again if they were replayed.
      if (errors.length === 0 && report.gaps.some(({ cause }) => cause === "model"))
        await recording?.forget();
      await finish(arm, { ...outcomeOf(report, verify, errors), elapsedMs });
      const fatal = errors.find((error) => error instanceof ModelError && error.fatal);
      if (fatal) return run.onFatal(fatal as ModelError);
    }
  } catch (error) {
    if (signal?.aborted) return;
    if (!(error instanceof InputError)) throw error;
    for (const arm of open)
      await finish(arm, { status: "incomplete", reason: error.message, findings: [] });
  } finally {
    await clear();
  }
}

/** A mistake in a case would otherwise show as a clean review, or as a miss. */
async function checkCase({ defects }: Case, stage: string, commit: string, signal?: AbortSignal) {
  const change = await captureChange(stage, { commit, signal });
  if (change.files.length === 0)
    throw InputError.usage("The case has no change. Check base, head and their order.");
  const places = defects.flatMap((defect) => defect.places ?? []);
  const texts = await change.read(
    "new",
    places.map(({ file }) => file),
    signal,
  );
  for (const { file, line } of places) {
    if (change.files.some(({ path, status }) => path === file && status === "deleted")) continue;
    const content = texts.get(file);
    if (!content || ("text" in content && content.text.split("\n").length < line))
      throw InputError.usage(`The head has no ${file}:${line}. Correct the defect's place.`);
  }
}

function outcomeOf(report: Report, verify: boolean, errors: Error[]): Outcome {
  const { findings, usage, warnings } = report;
  // A review keeps findings whose verifying failed, but then it is not the arm that was asked for.
  const isUnverified = findings.some(({ source, verdict }) => source === "model" && !verdict);
  const error = verify && isUnverified ? errors.at(-1) : undefined;
  const reason = report.complete
    ? error && `The verifying pass failed: ${error.message}`
    : (report.gaps[0]?.reason ?? "Some files were not reviewed.");
  return {
    status: reason ? "incomplete" : "complete",
    reason,
    files: report.files.length,
    findings,
    dropped: report.dropped,
    warnings,
    usage: { calls: usage.calls, inputTokens: usage.inputTokens, outputTokens: usage.outputTokens },
  };
}
