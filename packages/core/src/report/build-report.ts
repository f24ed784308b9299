import type { Finding } from "@codelens/findings";
import { isAtLeast } from "@codelens/findings";
import type { ChangedFile } from "@codelens/git";
import { mergeFindings } from "../findings/merge.js";
import { suppress } from "../findings/suppress/suppress.js";
import { hashOf } from "../input/hash.js";
import type { Prepared } from "../input/read-input.js";
import { type Shard, shardScope } from "../input/shard.js";
import type { Verdict } from "../input/triage.js";
import type { ReviewOptions } from "../options.js";
import { checkCoverage } from "../reviewers/result.js";
import { fileDiffs } from "./file-diffs.js";
import { finishReport } from "./finish-report.js";
import type { DroppedFinding, FileReport, Gap, Report, Usage } from "./report.js";

/** What became of the files that triage passed on. */
export interface Outcome {
  /** For a shard: which shard each file belongs to. */
  owners?: Map<string, number>;
  verdicts: Map<string, Verdict>;
  findings: Finding[];
  dropped: DroppedFinding[];
  usage: Usage;
}

const NO_MODEL: Verdict = { review: "static", reason: "built-in checks only; no model ran" };

export function buildReport(prepared: Prepared, outcome: Outcome, options: ReviewOptions): Report {
  const { settings = {}, shard, graph } = options;
  const { minSeverity = "low", failOn = "none" } = settings;
  // Before merging, so that a finding is not hidden along with one that it was merged into.
  const { findings: open, suppressed } = suppress(outcome.findings, prepared, options);
  const all = mergeFindings(open);
  // A finding that fails the run is never hidden.
  const isShown = ({ severity }: Finding) =>
    isAtLeast(severity, minSeverity) || (failOn !== "none" && isAtLeast(severity, failOn));
  const findings = all.filter(isShown);
  const fixed = new Set(findings.filter((finding) => finding.fix).map((finding) => finding.file));
  const gaps = new Map<string, Gap>();
  const diffs = options.includeDiff ? fileDiffs(unskippedSources(prepared)) : undefined;

  const files = prepared.change.files.map((file): FileReport => {
    const { path } = file;
    const owner = shard && { shard: ownerOf(outcome, path) };
    if (owner && owner.shard !== shard?.index) {
      return { ...describeFile(file), review: "skipped", reason: "in another shard", ...owner };
    }
    const {
      gap: cause,
      code,
      ...verdict
    } = prepared.verdicts.get(path) ?? outcome.verdicts.get(path) ?? NO_MODEL;
    if (cause) {
      const gap = gaps.get(verdict.reason) ?? {
        cause,
        ...(code && { code }),
        reason: verdict.reason,
        files: [],
      };
      gaps.set(verdict.reason, gap);
      gap.files.push(path);
    }
    const contentHash = fixed.has(path) && prepared.sources.byPath.get(path)?.contentHash;
    const diff = diffs?.get(path);
    return {
      ...describeFile(file),
      ...verdict,
      ...(contentHash && { contentHash }),
      ...owner,
      ...(diff && { diff }),
    };
  });

  const hidden = all.filter((finding) => !isShown(finding)).map(({ severity }) => severity);
  const identity = () => [
    prepared.change.files,
    [...(outcome.owners ?? [])],
    outcome.usage.model,
    minSeverity,
    settings.depth ?? "standard",
  ];
  const coverage = checkCoverage(prepared, options);
  return finishReport({
    change: describeChange(prepared, shard),
    files,
    findings,
    hidden,
    dropped: outcome.dropped,
    suppressed,
    ...(graph?.reach && { reach: graph.reach }),
    failOn,
    gaps: [...gaps.values(), ...coverage.gaps],
    unchecked: coverage.unchecked,
    warnings: prepared.warnings.map(prepared.sources.redact),
    usage: outcome.usage,
    ...(shard && { shard: { ...shard, id: hashOf(shard.count, identity()).slice(0, 16), hidden } }),
  });
}

/** A report gets passed around, so what triage keeps from a model stays out of it too. */
function unskippedSources({ sources, verdicts }: Prepared) {
  return [...sources.byPath.values()].filter(
    ({ file }) => file.hunks.length > 0 && verdicts.get(file.path)?.review !== "skipped",
  );
}

/** What no model reads belongs to the first shard. */
export const ownerOf = ({ owners }: Outcome, path: string) => owners?.get(path) ?? 1;

export function describeFile({ path, oldPath, status, additions, deletions }: ChangedFile) {
  return { path, ...(oldPath && { oldPath }), status, additions, deletions };
}

export function describeChange({ change, sources }: Prepared, shard?: Shard): Report["change"] {
  const { kind, base, head } = change;
  // It holds a commit's subject, which is the author's text like any other.
  return {
    kind,
    description: sources.redact(change.description) + (shard ? shardScope(shard) : ""),
    ...(base && { base }),
    ...(head && { head }),
  };
}
