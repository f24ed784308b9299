import type { Reach } from "@codelens/findings";
import type { ChangedFile } from "@codelens/git";
import type { Collected } from "../findings/collect.js";
import { hashOf } from "../input/hash.js";
import type { ReviewInput } from "../input/read-input.js";
import { type Owners, ownerOf, type Shard, shardScope } from "../input/shard.js";
import type { FileStatus } from "../input/triage.js";
import type { Gap, ReviewerResult, Usage } from "../reviewers/result.js";
import type { Settings } from "../settings/settings.js";
import { fileDiffs } from "./file-diffs.js";
import { finishReport, gapsByFile, groupGaps, isOfCheck } from "./finish-report.js";
import type { FileReport, Report } from "./report.js";

interface ReportOptions {
  settings?: Settings;
  includeDiff?: boolean;
  reach?: Reach;
  shard?: Shard;
  owners?: Owners;
}

const NO_MODEL: FileStatus = { review: "static", reason: "built-in checks only; no model ran" };
const NO_USAGE: Usage = { model: null, calls: 0, cachedCalls: 0, inputTokens: 0, outputTokens: 0 };

/** Says what was found, and what became of each file. */
export function buildReport(
  input: ReviewInput,
  results: readonly ReviewerResult[],
  { findings, hidden, suppressed, minSeverity, failOn, warnings }: Collected,
  options: ReportOptions,
): Report {
  const { change, redact } = input;
  const { settings: { depth = "standard" } = {}, shard, owners, reach } = options;
  const fixed = new Set(findings.filter(({ fix }) => fix).map(({ file }) => file));
  const { files, gaps } = reportFiles(input, results, fixed, options);
  const usage = results.find((result) => result.usage)?.usage ?? { ...NO_USAGE };
  const identity = [change.files, [...(owners ?? [])], usage.model, minSeverity, depth];
  return finishReport({
    change: describeChange(input, shard),
    files,
    findings,
    hidden,
    dropped: results.flatMap(({ dropped = [] }) => dropped).map(({ file, ...dropped }) => dropped),
    suppressed,
    ...(reach && { reach }),
    failOn,
    gaps: [...gaps, ...results.flatMap((result) => result.gaps.filter(isOfCheck))],
    unchecked: [...results, input].flatMap(({ unchecked }) => unchecked),
    warnings: [change, ...results, { warnings }].flatMap((each) => each.warnings.map(redact)),
    usage,
    ...(shard && { shard: { ...shard, id: hashOf(shard.count, identity).slice(0, 16), hidden } }),
  });
}

function reportFiles(
  { change, sources, excluded }: ReviewInput,
  results: readonly ReviewerResult[],
  fixed: ReadonlySet<string>,
  { includeDiff, shard, owners }: ReportOptions,
): Pick<Report, "files" | "gaps"> {
  const statuses = new Map([...excluded, ...results.flatMap(({ files = [] }) => [...files])]);
  const uncaptured = [...excluded].flatMap(([path, { review, reason }]): Gap[] =>
    review === "failed" ? [{ cause: "capture", reason, files: [path] }] : [],
  );
  const gapOfFile = gapsByFile([...results.flatMap(({ gaps }) => gaps), ...uncaptured]);
  // A report gets passed around, so what triage keeps from a model stays out of it too.
  const shown = [...(includeDiff ? sources.values() : [])].filter(
    ({ file }) => file.hunks.length > 0 && excluded.get(file.path)?.review !== "skipped",
  );
  const diffs = fileDiffs(shown);

  const gaps: Gap[] = [];
  const files = change.files.map((file): FileReport => {
    const { path } = file;
    const owner = shard && { shard: ownerOf(owners, path) };
    if (owner && owner.shard !== shard?.index)
      return { ...describeFile(file), review: "skipped", reason: "in another shard", ...owner };
    const [gap, diff] = [gapOfFile.get(path), diffs.get(path)];
    if (gap) gaps.push(gap);
    const contentHash = fixed.has(path) && sources.get(path)?.contentHash;
    return {
      ...describeFile(file),
      ...(statuses.get(path) ?? NO_MODEL),
      ...(gap && { review: gap.cause === "budget" ? "skipped" : "failed", reason: gap.reason }),
      ...(contentHash && { contentHash }),
      ...owner,
      ...(diff && { diff }),
    };
  });
  return { files, gaps: groupGaps(gaps) };
}

export function describeFile({ path, oldPath, status, additions, deletions }: ChangedFile) {
  return { path, ...(oldPath && { oldPath }), status, additions, deletions };
}

export function describeChange({ change, redact }: ReviewInput, shard?: Shard): Report["change"] {
  const { kind, base, head } = change;
  // It holds a commit's subject, which is the author's text like any other.
  const description = redact(change.description) + (shard ? shardScope(shard) : "");
  return { kind, description, ...(base && { base }), ...(head && { head }) };
}
