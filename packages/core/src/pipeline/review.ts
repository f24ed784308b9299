import type { Change } from "@codelens/git";
import { runChecks } from "../checks/run-checks.js";
import type { Report } from "../report/report.js";
import { buildReport, type Outcome } from "./build-report.js";
import type { ReviewOptions } from "./options.js";
import { prepare } from "./prepare.js";

/** Reviews a change. A model's fault does not reject: it gives a report with `complete: false`. */
export async function review(change: Change, options: ReviewOptions = {}): Promise<Report> {
  const { model, settings = {} } = options;
  const prepared = await prepare(change, options);
  const checked = runChecks(prepared, settings);
  const outcome = model
    ? await (await import("./model-review.js")).reviewWithModel(prepared, model, options)
    : withoutModel();
  const findings = [...checked, ...outcome.findings];
  return buildReport(prepared, { ...outcome, findings }, settings);
}

function withoutModel(): Outcome {
  const usage = { model: null, calls: 0, cachedCalls: 0, inputTokens: 0, outputTokens: 0 };
  return { verdicts: new Map(), findings: [], dropped: [], usage };
}
