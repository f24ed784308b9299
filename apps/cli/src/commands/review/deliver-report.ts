import { extname } from "node:path";
import { isAtLeast, type Report, type Severity, type Shard } from "@codelens/core";
import { formats } from "@codelens/core/formats";
import { describeGap, HOW_TO_ADD_A_MODEL } from "@codelens/core/report";
import type { Environment } from "@codelens/tools";
import { saveLastReview } from "@codelens/tools/review";
import { homeFromEnvironment } from "@codelens/tools/settings";
import { explainFileError } from "../../io/files.js";
import { checkOutput, type Inputs, writeOutput } from "../../io/output.js";
import { EXIT, warn } from "../../io/process.js";
import { renderReport } from "../../terminal/report-view.js";
import { styleFor } from "../../terminal/style.js";
import type { Format, ResultFlags, ReviewFlags } from "./review-flags.js";

const FORMAT_OF_EXTENSION: Record<string, Format> = {
  ...Object.fromEntries(Object.keys(formats).map((name) => [`.${name}`, name as Format])),
  ".md": "markdown",
  ".html": "html",
  ".htm": "html",
};

export type Destination = Awaited<ReturnType<typeof destinationOf>>;

/** Where the result goes and in what form. A bad `--output` is found before the work is paid for. */
export async function destinationOf(
  flags: ResultFlags & { shard?: string | Shard },
  env: Environment,
  inputs: Inputs = { files: [], repos: [] },
) {
  const output = flags.output === "-" ? undefined : flags.output;
  const format =
    flags.format ?? FORMAT_OF_EXTENSION[extname(output ?? "").toLowerCase()] ?? "terminal";
  if (output !== undefined) await checkOutput(output, inputs);
  return {
    output,
    format,
    // A shard cannot know which format its merge will be asked for.
    includeDiff: format === "html" || (format === "json" && flags.shard !== undefined),
    style: await styleFor(output === undefined ? process.stdout : undefined, env),
  };
}

/** Saves and prints a report, and gives the exit code. */
export async function deliverReport(
  report: Report,
  { output, format, includeDiff, style }: Destination,
  flags: Pick<ReviewFlags, "repo" | "model" | "quiet">,
  env: Environment,
  modelOff = flags.model === false ? "drop --no-model" : undefined,
): Promise<number> {
  const { repository: _repository, branch: _branch, ...change } = report.change;
  const withoutDiff = {
    ...report,
    change,
    files: report.files.map(({ diff: _diff, ...file }) => file),
    findings: report.findings.map((finding) => ({
      ...finding,
      evidence: finding.evidence.map(({ excerpt: _excerpt, ...item }) => item),
    })),
  };
  await saveLastReview(homeFromEnvironment(env), flags.repo, withoutDiff).catch((error) =>
    warn(
      `The review could not be saved for codelens fix: ${explainFileError(error)}. Check CODELENS_HOME.`,
    ),
  );
  const shown = includeDiff ? report : withoutDiff;
  await writeOutput(
    format === "terminal" ? renderReport(shown, style, modelOff) : (await load(format))(shown),
    output,
  );
  // A report that a person reads on standard output has said it all.
  const isRead = format === "terminal" || (format === "markdown" && process.stdout.isTTY);
  if (output !== undefined || !isRead) noteOnStderr(report, Boolean(modelOff), flags.quiet);
  if (output !== undefined && !flags.quiet) warn(`The report is in ${output}.`);
  return exitCodeOf(report);
}

/** The HTML renderer loads on demand, so that other formats do not wait for it. */
async function load(format: Exclude<Format, "terminal">) {
  return format === "html" ? (await import("@codelens/core/html")).toHtml : formats[format];
}

/** When the report goes to a file or a program, its summary and warnings also go to stderr. */
function noteOnStderr(report: Report, modelOff: boolean, quiet: boolean | undefined): void {
  if (!quiet || !report.complete) warn(report.summary);
  if (!quiet && !modelOff && report.usage.model === null) warn(HOW_TO_ADD_A_MODEL);
  for (const message of [...report.gaps.map((gap) => describeGap(gap)), ...report.warnings])
    warn(message);
}

/** `stillOpen` are the findings of earlier runs on a pull request that are not known to be fixed. */
export function exitCodeOf(
  { complete, findings, failOn }: Report,
  stillOpen: { severity: Severity }[] = [],
): number {
  if (!complete) return EXIT.incomplete;
  const fails =
    failOn !== "none" &&
    [...findings, ...stillOpen].some(({ severity }) => isAtLeast(severity, failOn));
  return fails ? EXIT.failed : EXIT.ok;
}
