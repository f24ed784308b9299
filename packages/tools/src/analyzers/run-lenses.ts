import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { type AnalyzerReport, pathMatcher } from "@codelens/core";
import type { Change, ChangedFile } from "@codelens/git";
import { whyWithheld } from "@codelens/git/files";
import pLimit from "p-limit";
import { lensLauncher } from "../programs/lens-launcher.js";
import { runProgram } from "../programs/run-program.js";
import { readToolSettings } from "../settings/tool-settings.js";
import type { Environment } from "../settings/variables.js";
import { type Audit, auditsToSarif, readAudit } from "./lens-audit.js";

const LENSES = [
  { program: "iconlens", files: /\.svg$/i, subcommand: [] },
  { program: "booklens", files: /\.epub$/i, subcommand: ["audit"] },
  { program: "officelens", files: /\.(docx|pptx)$/i, subcommand: [] },
  { program: "odflens", files: /\.od[tsp]$/i, subcommand: [] },
];

const AT_ONCE = 4;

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
  const scratch = await mkdtemp(join(resolve(tmpdir()), "codelens-lens-"));
  try {
    return await pLimit(AT_ONCE).map(paths, (path, index) => {
      const copy = join(scratch, `audited-${index}${extname(path).toLowerCase()}`);
      return audit(change, path, copy, command, limits).catch((error: Error) => ({
        path,
        failure: limits.signal?.aborted ? "the review was cancelled" : error.message,
      }));
    });
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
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
