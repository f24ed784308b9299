import { appendFileSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { error, info, notice, setFailed, setOutput, warning } from "@actions/core";
import {
  type Finding,
  isAtLeast,
  type Report,
  SEVERITIES,
  toJson,
  toMarkdown,
  toSarif,
} from "@codelens/core";
import { markdown } from "@codelens/core/formats";
import { describeGap, describeUsage, printable, printableLine } from "@codelens/core/report";
import { redactText } from "@codelens/core/secrets";
import { count } from "@codelens/findings";
import type { Environment } from "@codelens/tools";
import type { Inputs } from "./inputs.js";

/** The runner obeys commands in the log, so every message is redacted and made one printable line. */
export function say(message: string): void {
  info(`CodeLens: ${printableLine(redactText(message))}`);
}

export function warn(message: string): void {
  warning(printableLine(redactText(message)));
}

/** GitHub drops a larger job summary silently. */
const MAX_SUMMARY_BYTES = 1_000_000;
/** GitHub shows at most this many of each level. */
const MAX_ANNOTATIONS = 10;

export function reportSkip(why: string): void {
  notice(printableLine(`CodeLens reviewed nothing: ${why}.`));
  setOutput("skipped", true);
  setOutput("complete", false);
}

/** Writes the report's files, the step's outputs and the job summary. */
export function recordReport(report: Report, env: Environment): void {
  const folder = mkdtempSync(join(env.RUNNER_TEMP ?? tmpdir(), "codelens-"));
  const name = report.shard ? `codelens-shard-${report.shard.index}` : "codelens";
  const whole = toMarkdown(report);
  for (const [format, extension, text] of [
    ["json", "json", toJson(report)],
    ["sarif", "sarif", toSarif(report)],
    ["markdown", "md", whole],
  ] as const) {
    const path = join(folder, `${name}.${extension}`);
    writeFileSync(path, text);
    setOutput(`${format}-report`, path);
  }
  const { findings, risk, complete, usage } = report;
  const counts = SEVERITIES.map((level) => [
    level,
    findings.filter(({ severity }) => severity === level).length,
  ]);
  const outputs = {
    complete,
    skipped: false,
    findings: findings.length,
    ...Object.fromEntries(counts),
    risk: risk.bucket,
    "risk-score": risk.score,
  };
  for (const [key, value] of Object.entries(outputs)) setOutput(key, value);

  say(`${report.summary}${usage.model ? ` ${describeUsage(usage)}.` : ""}`);
  recordText(withinLimit(report, whole), env);
}

export function recordFailure(reason: string, env: Environment): void {
  setOutput("skipped", false);
  setOutput("complete", false);
  recordText(`## CodeLens review: incomplete\n\n${markdown.prose(reason)}\n`, env);
}

export function recordText(text: string, env: Environment): void {
  if (env.GITHUB_STEP_SUMMARY) appendFileSync(env.GITHUB_STEP_SUMMARY, text);
}

function withinLimit(report: Report, whole: string): string {
  let text = whole;
  for (let most = 400; Buffer.byteLength(text) > MAX_SUMMARY_BYTES && most > 0; most >>= 1) {
    const warnings = [`The lists are cut to ${most} entries here. The report files have them all.`];
    const [findings, files] = [report.findings.slice(0, most), report.files.slice(0, most)];
    text = toMarkdown({
      ...report,
      findings,
      files,
      dropped: [],
      suppressed: report.suppressed.slice(0, most),
      gaps: report.gaps.slice(0, most),
      warnings,
    });
  }
  return text;
}

export function annotate({ findings }: Report): void {
  const levels = [
    [error, ["critical", "high"]],
    [warning, ["medium"]],
    [notice, ["low"]],
  ] as const;
  for (const [write, severities] of levels) {
    const shown = findings.filter(({ severity }) => severities.some((each) => each === severity));
    for (const finding of shown.slice(0, MAX_ANNOTATIONS)) {
      const { title, explanation, recommendation, file, line, endLine } = finding;
      write(printable(`${explanation}\n${recommendation}`), {
        title: printableLine(title),
        file,
        startLine: line,
        endLine,
      });
    }
  }
}

export function setVerdict(
  { complete, gaps, findings, shard }: Report,
  { failOnIncomplete, settings: { failOn } }: Inputs,
  stillOpen: Pick<Finding, "severity">[] = [],
): void {
  if (!complete) {
    const reasons = gaps.slice(0, 5).map((gap) => describeGap(gap));
    (failOnIncomplete ? setFailed : warning)(
      printableLine(`Incomplete review. ${reasons.join(" ")}`),
    );
  }
  // Only the job that merges the shards knows which findings were dismissed.
  if (failOn === "none" || shard) return;
  const failing = [...findings, ...stillOpen].filter(({ severity }) =>
    isAtLeast(severity, failOn),
  ).length;
  if (failing > 0) setFailed(`${count(failing, "finding")} at or above ${failOn}.`);
}
