import { writeFile } from "node:fs/promises";
import { basename, extname, join } from "node:path";
import { type AnalyzerReport, pathMatcher } from "@codelens/core";
import { parseJson } from "@codelens/findings";
import type { Change, ChangedFile } from "@codelens/git";
import { whyWithheld, withScratchFolder } from "@codelens/git/files";
import pLimit from "p-limit";
import * as z from "zod";
import { lensLauncher } from "../programs/lens-launcher.js";
import { type ProgramRun, runProgram } from "../programs/run-program.js";
import { readToolSettings } from "../settings/tool-settings.js";
import type { Environment } from "../settings/variables.js";

const LENSES = [
  { program: "iconlens", files: /\.svg$/i, subcommand: [] },
  { program: "booklens", files: /\.epub$/i, subcommand: ["audit"] },
  { program: "officelens", files: /\.(docx|pptx)$/i, subcommand: [] },
  { program: "odflens", files: /\.od[tsp]$/i, subcommand: [] },
];

const CONCURRENCY = 4;

interface Limits {
  env: Environment;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** Runs each lens program on the changed files of its type, and gives a report for each program. */
export async function runLenses(
  change: Change,
  { env, ignore = [], signal }: Omit<Limits, "timeoutMs"> & { ignore?: readonly string[] },
): Promise<AnalyzerReport[]> {
  const { settings } = readToolSettings(env);
  const limits = { env, timeoutMs: settings.LENSES_TIMEOUT_MS, signal };
  const isIgnored = pathMatcher(ignore);
  const changed = change.files
    .filter((file) => hasNewContent(file) && !whyWithheld(file))
    .map(({ path }) => path);
  const reports: AnalyzerReport[] = [];
  for (const { program, files, subcommand } of LENSES) {
    const paths = changed.filter((path) => files.test(path) && !isIgnored(path));
    if (paths.length === 0) continue;
    const launcher = lensLauncher(program, { env, settings });
    const audits =
      "missing" in launcher
        ? paths.map((path) => ({ path, failure: launcher.missing }))
        : await auditAll(change, paths, [...launcher.command, ...subcommand], limits);
    reports.push({ name: program, text: auditsToSarif(program, audits) });
  }
  return reports;
}

function hasNewContent({ status, kind, hunks }: ChangedFile): boolean {
  if (status === "deleted") return false;
  return kind === "binary" || (kind === "text" && (hunks.length > 0 || status === "added"));
}

/** Each file is copied out, since the reviewed version may exist only in git. */
async function auditAll(change: Change, paths: string[], command: string[], limits: Limits) {
  return withScratchFolder((scratch) =>
    pLimit(CONCURRENCY).map(paths, (path, index) => {
      const copy = join(scratch, `audited-${index}${extname(path).toLowerCase()}`);
      return audit(change, path, copy, command, limits).catch((error: Error) => ({
        path,
        failure: limits.signal?.aborted ? "the review was cancelled" : error.message,
      }));
    }),
  );
}

async function audit(
  change: Change,
  path: string,
  copy: string,
  command: string[],
  limits: Limits,
): Promise<Audit> {
  if (!change.readBytes)
    return {
      path,
      failure: "a patch does not hold the whole file. Review the change in its repository",
    };
  const content = (await change.readBytes([path], limits.signal)).get(path);
  if (!content || "unreadable" in content)
    return { path, failure: content?.unreadable ?? "it is gone" };
  await writeFile(copy, content.bytes);
  return readAudit(path, copy, await runProgram([...command, copy, "--json"], limits));
}

const auditSchema = z.object({
  issues: z.array(
    z.object({
      code: z.string(),
      severity: z.enum(["error", "warning", "info"]),
      message: z.string(),
      location: z.string().nullish(),
      wcag: z.string().nullish(),
    }),
  ),
  parseError: z.string().nullish(),
});

/** One file's issues, or why it could not be audited. */
type Audit = { path: string } & (
  | { issues: z.output<typeof auditSchema>["issues"] }
  | { failure: string }
);

/** Reads what a lens printed for `copy`, the temporary copy of `path`. */
function readAudit(path: string, copy: string, { exitCode, stdout, stderr }: ProgramRun): Audit {
  // The copy's name means nothing to a reader, and would give each run new fingerprints.
  const withoutCopy = (text: string, name: string) =>
    text.replaceAll(copy, () => name).replaceAll(basename(copy), () => name);
  const audit = auditSchema.safeParse(parseJson(stdout)).data;
  // A crash exits with 1 too.
  if (
    audit &&
    !audit.parseError &&
    (exitCode === 0 || (exitCode === 1 && audit.issues.length > 0))
  ) {
    const issues = audit.issues.map((issue) => ({
      ...issue,
      message: withoutCopy(issue.message, basename(path)),
      location: withoutCopy(issue.location ?? "", "").trim(),
    }));
    return { path, issues };
  }
  const reason =
    audit?.parseError || stderr.trim() || `it exited with ${exitCode} and printed no audit`;
  return { path, failure: withoutCopy(reason, basename(path)) };
}

/** As SARIF, so that a lens's issues and failures are read like any analyzer's. */
function auditsToSarif(program: string, audits: Audit[]): string {
  const artifact = (path: string) => ({
    uri: Buffer.from(path).toString().split("/").map(encodeURIComponent).join("/"),
  });
  const at = (path: string) => ({ physicalLocation: { artifactLocation: artifact(path) } });
  const failures = audits.filter((audit) => "failure" in audit);
  const finished = audits.filter((audit) => "issues" in audit);
  const run = {
    tool: { driver: { name: program } },
    artifacts: finished.map(({ path }) => ({
      location: artifact(path),
      roles: ["analysisTarget"],
    })),
    invocations: [
      {
        executionSuccessful: failures.length === 0,
        toolExecutionNotifications: failures.map(({ path, failure }) => ({
          level: "error",
          message: { text: failure },
          locations: [at(path)],
        })),
      },
    ],
    results: finished.flatMap(({ path, issues }) =>
      issues.map(({ code, severity, message, location, wcag }) => ({
        ruleId: code,
        level: severity === "info" ? "note" : severity,
        message: { text: wcag ? `${message.replace(/\.$/, "")} (WCAG ${wcag})` : message },
        locations: [{ ...at(path), logicalLocations: [{ name: location }] }],
      })),
    ),
  };
  return JSON.stringify({ version: "2.1.0", runs: [run] });
}
