import { mergeReports, parseReport } from "@codelens/core";
import type { Environment } from "@codelens/tools";
import { readInput } from "../../io/files.js";
import { deliverReport, destinationOf } from "./deliver-report.js";
import type { MergeFlags } from "./review-flags.js";

export async function runMerge(
  paths: string[],
  flags: MergeFlags,
  env: Environment,
): Promise<number> {
  const destination = await destinationOf(flags, env, { files: paths, repos: [flags.repo] });
  const reports = [];
  for (const path of paths)
    reports.push(await parseReport(await readInput("the report", path), `The report ${path}`));
  const merged = mergeReports(reports);
  const failOn = flags.failOn ?? merged.failOn;
  return deliverReport({ ...merged, failOn }, destination, flags, env);
}
