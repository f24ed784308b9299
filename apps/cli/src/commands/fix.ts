import {
  count,
  type Finding,
  isAtLeast,
  parseReport,
  printableLine,
  type Report,
} from "@codelens/core";
import { InputError } from "@codelens/git";
import {
  type Environment,
  type FileFixResult,
  fixFiles,
  homeFromEnvironment,
  loadLastReview,
} from "@codelens/tools";
import { EXIT } from "../exit-codes.js";
import { readInput } from "../io/input.js";
import { renderFinding } from "../terminal/finding-view.js";
import { type Style, styleFor } from "../terminal/style.js";
import type { FixFlags } from "./fix-flags.js";

const MIN_FINGERPRINT_LENGTH = 6;

const print = (text: string) => process.stdout.write(`${text}\n`);

export async function runFix(flags: FixFlags, env: Environment): Promise<number> {
  const { repo, only, all, minSeverity = "low", dryRun } = flags;
  const report = await loadReport(flags, env);
  const style = await styleFor(process.stdout, env);
  const show = (finding: Finding) =>
    renderFinding(finding, report.findings.indexOf(finding) + 1, style);
  const named = only ? [...new Set(only.map((name) => findByName(report, name)))] : report.findings;
  let chosen = named.filter((finding) => finding.fix && isAtLeast(finding.severity, minSeverity));
  if (chosen.length === 0) {
    print(
      `There is no fix to apply among the review's ${count(report.findings.length, "finding")}.`,
    );
    return EXIT.ok;
  }

  let refusedEarly: FileFixResult[] = [];
  if (dryRun) {
    for (const finding of chosen) print(show(finding));
  } else if (!only && !all) {
    if (!process.stdin.isTTY || !process.stdout.isTTY) {
      throw new InputError(
        "usage",
        "There is no terminal to ask in. Pass --all, or --only with the findings' numbers; --dry-run lists them.",
      );
    }
    // Nobody should be asked about a fix that cannot be applied.
    refusedEarly = (await fixFiles(repo, report, chosen, { dryRun: true })).filter(
      (file) => file.refused,
    );
    const open = chosen.filter(
      (finding) => !refusedEarly.some(({ path }) => path === finding.file),
    );
    chosen = await (await import("../terminal/choose-fixes.js")).chooseFixes(open, show);
  }

  const results = [...(await fixFiles(repo, report, chosen, { dryRun })), ...refusedEarly];
  for (const result of results) print(describeResult(result, dryRun, style));
  if (results.length === 0) print("No file was changed.");
  if (!results.some((result) => result.refused)) return EXIT.ok;
  print("Run codelens review again for fixes that match the files as they are now.");
  return EXIT.failed;
}

async function loadReport({ report, repo }: FixFlags, env: Environment): Promise<Report> {
  if (report !== undefined)
    return parseReport(await readInput("--report", report), `The report ${report}`);
  const last = await loadLastReview(homeFromEnvironment(env), repo);
  if (last) return last;
  throw new InputError(
    "usage",
    "No review has run here yet. Run codelens review first, or pass --report FILE.",
  );
}

function findByName({ findings }: Report, name: string): Finding {
  const [finding, another] =
    name.length < MIN_FINGERPRINT_LENGTH && /^\d+$/.test(name)
      ? [findings[Number(name) - 1]]
      : findings.filter(({ fingerprint }) => fingerprint.startsWith(name.toLowerCase()));
  const refuse = (problem: string) =>
    new InputError("usage", `${problem} codelens fix --dry-run lists the fixes.`);
  if (!finding) throw refuse(`The review has no finding ${name}.`);
  if (another) throw refuse(`More than one fingerprint starts with ${name}.`);
  if (!finding.fix) throw refuse(`Finding ${name} has no fix that can be applied.`);
  return finding;
}

function describeResult(
  { path, findings, refused }: FileFixResult,
  dryRun: boolean | undefined,
  { colors }: Style,
) {
  const name = printableLine(path);
  if (refused) return `${colors.red("Refused")} ${name}: ${refused}. It is untouched.`;
  const fixes = findings.length === 1 ? "1 fix" : `${findings.length} fixes`;
  return `${colors.green(dryRun ? "Would apply" : "Applied")} ${fixes} to ${name}.`;
}
