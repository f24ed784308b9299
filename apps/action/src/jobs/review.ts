import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { mergeReports, parseReport, type Report } from "@codelens/core";
import { joinPackedCaches, portableCache } from "@codelens/core/cache";
import { redactText } from "@codelens/core/secrets";
import { count } from "@codelens/findings";
import { captureChange, InputError } from "@codelens/git";
import { reviewRepository } from "@codelens/tools";
import { MAX_CACHE_CHARS, readState, SUMMARY_MARKER } from "../comments/markers.js";
import { isRefusal } from "../github/client.js";
import { ownComments } from "../github/own-comments.js";
import { publish, publishFailure } from "../publish/publish.js";
import {
  backgroundOf,
  cacheSecret,
  fetchPull,
  type Job,
  modelFor,
  type Source,
} from "../pull-request/job.js";
import { annotate, recordFailure, recordReport, say, setVerdict, warn } from "../runner/output.js";

/** Reviews the pull request, or joins its shards, and posts the result. `dismissed` names findings to dismiss. */
export async function reviewPull(job: Job, dismissed: string[] = []): Promise<void> {
  const { env, inputs } = job;
  const comments = await ownComments(job.github, inputs.commentAuthor);
  const earlier = await comments.find(SUMMARY_MARKER).catch((error) => {
    if (!isRefusal(error)) throw error;
  });
  const storedCache = readState(earlier?.body).cache;
  const { source, report, cache } = await obtainReport(job, storedCache).catch(
    async (error: Error) => {
      const reason = redactText(error.message, [inputs.token]);
      recordFailure(reason, env);
      if (!inputs.shard) await publishFailure(job, comments, reason).catch(() => {});
      throw error;
    },
  );

  if (inputs.shard) {
    const own: ShardReport = { ...report, packedCache: cache };
    recordReport(own, env);
    return setVerdict(report, inputs);
  }

  const change = await captureChange(source.folder, { commit: source.commit });
  // A run with no model has an empty cache, so the stored one is kept.
  const { shown, stillOpen, failure } = await publish(job, comments, {
    report,
    change,
    dismissed,
    cache: cache || storedCache,
  });
  recordReport(shown, env);
  setVerdict(shown, inputs, stillOpen);
  if (!failure) return;
  annotate(shown);
  if (!isRefusal(failure)) throw failure;
  warn(
    "GitHub refused the comments, as it does for a fork's read-only token. The findings are in the annotations and the job summary. Posting needs pull-requests: write.",
  );
}

async function obtainReport(job: Job, storedCache: string) {
  const source = await fetchPull(job);
  const { merge } = job.inputs;
  return {
    source,
    ...(await (merge ? mergeShardReports(job, merge) : runReview(job, source, storedCache))),
  };
}

async function runReview(
  job: Job,
  { folder, commit, baseTip }: Source,
  storedCache: string,
): Promise<{ report: Report; cache: string }> {
  const { inputs, env } = job;
  const cache = portableCache(storedCache, cacheSecret(job));
  const report = await reviewRepository(folder, {
    commit,
    settingsFrom: "base",
    settingsCommit: baseTip,
    settings: inputs.settings,
    background: backgroundOf(job),
    shard: inputs.shard,
    analyzerReports: inputs.analyzerReports.map((path) =>
      resolve(env.GITHUB_WORKSPACE ?? "", path),
    ),
    lenses: inputs.lenses ? { env } : undefined,
    model: (settings) => modelFor(job, settings),
    cache,
    onProgress(progress) {
      if (progress.stage === "analyzer")
        say(
          `${progress.name}: ${count(progress.results, "result")}, ${progress.kept} in this change.`,
        );
      if (progress.stage !== "ask" || progress.total === 0) return;
      say(
        progress.retry
          ? `Retrying. ${progress.retry.reason}`
          : `${progress.done} of ${progress.total} model requests done.`,
      );
    },
  });
  return { report, cache: cache.pack(MAX_CACHE_CHARS) };
}

/** A shard posts nothing, so its cache travels to the merging job in its report. */
type ShardReport = Report & { packedCache?: string };

async function mergeShardReports({ env, pull }: Job, filesOrFolders: string[]) {
  const paths = filesOrFolders
    .map((path) => resolve(env.GITHUB_WORKSPACE ?? "", path))
    // A path that does not exist is a missing shard, which `mergeReports` reports.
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
  const caches = reports.map(({ packedCache }) => String(packedCache ?? ""));
  return { report, cache: joinPackedCaches(caches, MAX_CACHE_CHARS) };
}

function jsonFilesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".json"))
    .map((name) => join(folder, name));
}
