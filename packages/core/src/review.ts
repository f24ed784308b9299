import type { Change } from "@codelens/git";
import { type Prepared, prepare } from "./input/read-input.js";
import type { PendingOptions, ReviewOptions } from "./options.js";
import { buildReport, type Outcome, ownerOf } from "./report/build-report.js";
import type { Report } from "./report/report.js";
import { placeGraphFindings } from "./reviewers/graph-reviewer.js";
import { runChecks } from "./reviewers/text/text-reviewer.js";

/** Reviews a change. A model's fault does not reject: it gives a report with `complete: false`. */
export async function review(change: Change, given: PendingOptions = {}): Promise<Report> {
  const [prepared, graph] = await Promise.all([prepare(change, given), given.graph]);
  const options = { ...given, graph };
  const { model, settings = {} } = options;
  const beyond = await placeGraphFindings(prepared, options.graph?.findings ?? [], settings);
  const checked = [...runChecks(prepared, settings), ...beyond];
  const outcome = model
    ? await (await import("./reviewers/model/model-reviewer.js")).reviewWithModel(
        prepared,
        model,
        options,
      )
    : await withoutModel(prepared, options);
  const isOwn = (path: string) => !options.shard || ownerOf(outcome, path) === options.shard.index;
  const findings = [...checked.filter(({ file }) => isOwn(file)), ...outcome.findings];
  return buildReport(prepared, withAnalyzers(prepared, { ...outcome, findings }, isOwn), options);
}

function withAnalyzers(
  { analyzed, verdicts }: Prepared,
  outcome: Outcome,
  isOwn: (path: string) => boolean,
): Outcome {
  if (!analyzed) return outcome;
  // Only now, so that a file on which an analyzer failed is still read by the model.
  for (const [path, verdict] of analyzed.verdicts) {
    const earlier = verdicts.get(path) ?? outcome.verdicts.get(path);
    if (!earlier?.gap) verdicts.set(path, { ...earlier, ...verdict });
  }
  const dropped = analyzed.dropped
    .filter(({ file = "" }) => isOwn(file))
    .map(({ title, reason }) => ({ title, reason }));
  return {
    ...outcome,
    findings: analyzed.mergeWith(outcome.findings, isOwn),
    dropped: [...outcome.dropped, ...dropped],
  };
}

async function withoutModel(prepared: Prepared, options: ReviewOptions): Promise<Outcome> {
  // The plan only divides the files here, so what it has to say of a model's limits is dropped.
  const quiet = { ...prepared, warnings: [] };
  const plan =
    options.shard &&
    (await (await import("./reviewers/model/brief/make-brief.js")).planRequests(quiet, options));
  const usage = { model: null, calls: 0, cachedCalls: 0, inputTokens: 0, outputTokens: 0 };
  return { owners: plan?.owners, verdicts: new Map(), findings: [], dropped: [], usage };
}
