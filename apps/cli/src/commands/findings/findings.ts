import { type Finding, isAtLeast, parseReport, type Report } from "@codelens/core";
import { type Problem, printableLine, toProblems } from "@codelens/core/report";
import { count } from "@codelens/findings";
import { InputError } from "@codelens/git";
import { acceptFindings, type Environment, type FileFixResult, fixFiles } from "@codelens/tools";
import { loadLastReview } from "@codelens/tools/review";
import { homeFromEnvironment } from "@codelens/tools/settings";
import { readInput } from "../../io/files.js";
import { EXIT, printLine } from "../../io/process.js";
import { renderFixes } from "../../terminal/problem-view.js";
import { type Style, styleFor } from "../../terminal/style.js";
import type { BaselineFlags, FixFlags } from "./findings-flags.js";
import { selectFindings } from "./select-findings.js";

/** For text that is already safe to print, and may be coloured. */
const print = (text: string) => process.stdout.write(`${text}\n`);

export async function runFix(flags: FixFlags, env: Environment): Promise<number> {
  const { repo, only, all, minSeverity = "low", dryRun } = flags;
  const report = await loadReport(flags, env);
  const style = await styleFor(process.stdout, env);
  const numbers = new Map(
    toProblems(report.findings).flatMap(({ findings }, at) =>
      findings.map((each) => [each, at + 1]),
    ),
  );
  const show = (problem: Problem) =>
    renderFixes(problem, numbers.get(problem.findings[0]) ?? 0, style);
  const named = only
    ? [...new Set(only.flatMap((name) => findFixes(report, name)))]
    : report.findings;
  let chosen = named.filter((finding) => finding.fix && isAtLeast(finding.severity, minSeverity));
  if (chosen.length === 0) {
    print(
      `There is no fix to apply among the review's ${count(report.findings.length, "finding")}.`,
    );
    return EXIT.ok;
  }

  let refusedEarly: FileFixResult[] = [];
  if (dryRun) {
    for (const problem of toProblems(chosen)) print(show(problem));
  } else if (!only && !all) {
    if (!process.stdin.isTTY || !process.stdout.isTTY) {
      throw InputError.usage(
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
    chosen = await chooseFixes(toProblems(open), show);
  }

  const results = [...(await fixFiles(repo, report, chosen, { dryRun })), ...refusedEarly];
  for (const result of results) print(describeResult(result, dryRun, style));
  if (results.length === 0) print("No file was changed.");
  if (!results.some((result) => result.refused)) return EXIT.ok;
  print(
    report.change.kind === "commit"
      ? "The review was of commits. Check out the last of them, or run codelens review again on the files as they are now."
      : "Run codelens review again for fixes that match the files as they are now.",
  );
  return EXIT.failed;
}

function findFixes(report: Report, name: string): Finding[] {
  const advice = "codelens fix --dry-run lists the fixes.";
  const findings = selectFindings(report, name, advice);
  if (findings.some(({ fix }) => fix)) return findings;
  throw InputError.usage(`Finding ${name} has no fix that can be applied. ${advice}`);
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

const ANSWERS = [
  { value: "apply", label: "Apply" },
  { value: "skip", label: "Skip" },
  { value: "rest", label: "Apply this and all the rest" },
  { value: "stop", label: "Stop here, and write those chosen so far" },
];

/** Asks about each problem in turn. Ctrl-C chooses none. */
async function chooseFixes(
  problems: Problem[],
  show: (problem: Problem) => string,
): Promise<Finding[]> {
  const { isCancel, select } = await import("@clack/prompts");
  const chosen: Problem[] = [];
  for (const [index, problem] of problems.entries()) {
    process.stdout.write(`\n${show(problem)}`);
    const answer = await select({
      message: `Fix ${index + 1} of ${problems.length}`,
      options: ANSWERS,
    });
    if (isCancel(answer)) return [];
    if (answer === "apply") chosen.push(problem);
    if (answer === "rest") chosen.push(...problems.slice(index));
    if (answer === "stop" || answer === "rest") break;
  }
  return chosen.flatMap(({ findings }) => findings);
}

export async function runBaseline(flags: BaselineFlags, env: Environment): Promise<number> {
  const { repo, only, reason, baseline: file } = flags;
  const report = await loadReport(flags, env);
  const chosen = only
    ? [
        ...new Set(
          only.flatMap((name) => selectFindings(report, name, "codelens review lists them.")),
        ),
      ]
    : report.findings;
  const { path, added } = await acceptFindings(repo, chosen, { file, reason });
  if (added > 0) printLine(`Added ${count(added, "finding")} to ${path}. Commit it to share it.`);
  else printLine("The review has no finding that is not in the baseline already.");
  return EXIT.ok;
}

/** The report that `--report` names, or else the last review's. */
async function loadReport(
  { report, repo }: { report?: string; repo: string },
  env: Environment,
): Promise<Report> {
  if (report !== undefined)
    return parseReport(await readInput("--report", report), `The report ${report}`);
  const last = await loadLastReview(homeFromEnvironment(env), repo);
  if (last) return last;
  throw InputError.usage(
    "No review has run here yet. Run codelens review first, or pass --report FILE.",
  );
}
