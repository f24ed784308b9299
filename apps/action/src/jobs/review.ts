import { resolve } from "node:path";
import type { Report } from "@codelens/core";
import { portableCache } from "@codelens/core/cache";
import { redactText } from "@codelens/core/secrets";
import { count } from "@codelens/findings";
import { captureChange } from "@codelens/git";
import { reviewRepository } from "@codelens/tools";
import { MAX_CACHE_CHARS, readMemory, SUMMARY_MARKER } from "../comments/markers.js";
import { isRefusal } from "../github/client.js";
import { ownComments } from "../github/own-comments.js";
import { publish, publishFailure } from "../publish/publish.js";
import { fetchPull, type Source } from "../pull-request/checkout.js";
import { backgroundOf, cacheSecret, type Job, modelFor } from "../pull-request/job.js";
import { say, warn } from "../runner/log.js";
import { annotate, recordFailure, recordReport, setVerdict } from "../runner/results.js";
import { mergeShardReports, type ShardReport } from "./shard-reports.js";

/** Reviews the pull request, or joins its shards, and posts the result. `dismissed` names findings to dismiss. */
export async function reviewPull(job: Job, dismissed: string[] = []): Promise<void> {
  const { env, inputs } = job;
  const comments = await ownComments(job.github, inputs.commentAuthor);
  const earlier = await comments.find(SUMMARY_MARKER).catch((error) => {
    if (!isRefusal(error)) throw error;
  });
  const storedCache = readMemory(earlier?.body).cache;
  const { source, report, cache } = await obtainReport(job, storedCache).catch(
    async (error: Error) => {
      const reason = redactText(error.message, [inputs.token]);
      await recordFailure(reason, env);
      if (!inputs.shard) await publishFailure(job, comments, reason).catch(() => {});
      throw error;
    },
  );

  if (inputs.shard) {
    const own: ShardReport = { ...report, packedCache: cache };
    await recordReport(own, env);
    return setVerdict(report, inputs);
  }

  const change = await captureChange(source.folder, { commit: source.commit });
  // A run with no model has learned nothing, and keeps what the last one knew.
  const { shown, stillOpen, failure } = await publish(job, comments, {
    report,
    change,
    dismissed,
    cache: cache || storedCache,
  });
  await recordReport(shown, env);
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
