import { type Finding, isAtLeast, type Report } from "@codelens/core";
import { printableLine } from "@codelens/core/report";
import { count } from "@codelens/findings";
import { InputError } from "@codelens/git";
import { type Environment, type FileFixResult, fixFiles } from "@codelens/tools";
import { EXIT } from "../../io/exit-codes.js";
import { renderFinding } from "../../terminal/finding-view.js";
import { type Style, styleFor } from "../../terminal/style.js";
import type { FixFlags } from "./fix-flags.js";
import { findByName, loadReport } from "./past-review.js";

const print = (text: string) => process.stdout.write(`${text}\n`);

export async function runFix(flags: FixFlags, env: Environment): Promise<number> {
  const { repo, only, all, minSeverity = "low", dryRun } = flags;
  const report = await loadReport(flags, env);
  const style = await styleFor(process.stdout, env);
  const show = (finding: Finding) =>
    renderFinding(finding, report.findings.indexOf(finding) + 1, style);
  const named = only ? [...new Set(only.map((name) => findFix(report, name)))] : report.findings;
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
    chosen = await (await import("../../terminal/choose-fixes.js")).chooseFixes(open, show);
  }

  const results = [...(await fixFiles(repo, report, chosen, { dryRun })), ...refusedEarly];
  for (const result of results) print(describeResult(result, dryRun, style));
  if (results.length === 0) print("No file was changed.");
  if (!results.some((result) => result.refused)) return EXIT.ok;
  print("Run codelens review again for fixes that match the files as they are now.");
  return EXIT.failed;
}

function findFix(report: Report, name: string): Finding {
  const advice = "codelens fix --dry-run lists the fixes.";
  const finding = findByName(report, name, advice);
  if (finding.fix) return finding;
  throw new InputError("usage", `Finding ${name} has no fix that can be applied. ${advice}`);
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
