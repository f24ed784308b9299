import { basename } from "node:path";
import * as z from "zod";
import type { ProgramRun } from "../programs/run-program.js";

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
export type Audit = { path: string } & (
  | { issues: z.output<typeof auditSchema>["issues"] }
  | { failure: string }
);

/** Reads what a lens printed for `copy`, the temporary copy of `path`. */
export function readAudit(
  path: string,
  copy: string,
  { exitCode, stdout, stderr }: ProgramRun,
): Audit {
  // The copy's name means nothing to a reader, and would give each run new fingerprints.
  const withoutCopy = (text: string, name: string) =>
    text.replaceAll(copy, () => name).replaceAll(basename(copy), () => name);
  let audit: z.output<typeof auditSchema> | undefined;
  try {
    audit = auditSchema.parse(JSON.parse(stdout));
  } catch {
    // Reported below.
  }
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
export function auditsToSarif(program: string, audits: Audit[]): string {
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
