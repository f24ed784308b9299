import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { mergeReports, parseReport, type Report } from "@codelens/core";
import { joinPackedCaches } from "@codelens/core/cache";
import { InputError } from "@codelens/git";
import { MAX_CACHE_CHARS } from "../comments/markers.js";
import type { Job } from "../pull-request/job.js";

/** A shard posts nothing, so its cache travels to the merging job in its report. */
export type ShardReport = Report & { packedCache?: string };

export async function mergeShardReports(
  { env, pull }: Job,
  places: string,
): Promise<{ report: Report; cache: string }> {
  const paths = places
    .split(/\r?\n/)
    .flatMap((place) => (place.trim() ? [resolve(env.GITHUB_WORKSPACE ?? ".", place.trim())] : []))
    // What is not there is a missing shard, which the merge reports.
    .filter((path) => existsSync(path))
    .flatMap((path) => (statSync(path).isDirectory() ? jsonFilesIn(path) : [path]));
  const reports: ShardReport[] = await Promise.all(
    paths.map((path) => parseReport(readFileSync(path, "utf8"), path)),
  );
  const report = mergeReports(reports);
  if (report.change.head !== pull.head.sha) {
    throw new InputError(
      "bad-report",
      "The shards reviewed another commit than this run's. Run them again.",
    );
  }
  return {
    report,
    cache: joinPackedCaches(
      reports.map(({ packedCache }) => String(packedCache ?? "")),
      MAX_CACHE_CHARS,
    ),
  };
}

function jsonFilesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".json"))
    .map((name) => join(folder, name));
}
