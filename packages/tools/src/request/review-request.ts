import { mergeReports, type Report } from "@codelens/core";
import { joinPackedCaches, portableCache } from "@codelens/core/cache";
import { redactText } from "@codelens/core/secrets";
import { type Plan, planPosting } from "@codelens/forge";
import {
  adviceOn,
  ForgeError,
  isRefusal,
  MAX_CACHE_CHARS,
  publish,
  publishFailure,
  readPlanInput,
  recall,
} from "@codelens/forge/posting";
import { type Cache, captureChange } from "@codelens/git";
import { reviewRepository } from "../review/review-repository.js";
import { type Environment, firstSet, usesModelServer } from "../settings/variables.js";
import { answerCommands, commandsToAnswer, type ReviewOptions } from "./answer-commands.js";
import { type Job, type RequestOptions, type Skipped, withRequest } from "./open-request.js";
import { prepareReview } from "./prepare-review.js";

/** A shard posts nothing, so its cache travels to the merging job in its report. */
type PackedReport = Report & { packedCache?: string };

interface ReviewRequestOptions extends RequestOptions {
  /** `"plan"` works out what would be posted. */
  post?: boolean | "plan";
  /** What the request does not decide itself, such as the model. */
  review?: ReviewOptions;
  /** Gives the report in place of a review: that of shards, or of an agent. */
  report?(): Promise<PackedReport>;
  /** With `false`, the replies that the summary holds are neither used nor replaced. */
  reusesReplies?: boolean;
  maxComments?: number;
  /** Gets the text of each reply to a command. */
  onReply?(text: string): void;
}

export interface Reviewed {
  /** Without what people dismissed. */
  report: Report;
  /** What was posted, or would be. */
  plan?: Plan;
  /** Set once all of the plan is done. */
  isPosted?: boolean;
  unposted?: Unposted;
}

interface Unposted {
  /** The cause and the fix. */
  message: string;
  /** `no-access`, with no token or one that may only read, is what a fork's run should expect. */
  cause: "no-access" | "bad-token" | "other";
  isFork: boolean;
}

/** Reviews a pull or merge request, posts the result, and carries out the commands given on it. */
export function reviewRequest(options: ReviewRequestOptions): Promise<Reviewed | Skipped> {
  const { post, review = {} } = options;
  const remembers = Boolean(post || review.shard);
  return withRequest({ ...options, remembers }, async (job) => {
    const isPosting = post === true && !review.shard;
    const { name } = job.command ?? {};
    if (isPosting) await answerCommands(job, review, options.onReply);
    for (const waiting of post === "plan" ? commandsToAnswer(job, review) : [])
      options.log.say(
        `Posting would also reply to /codelens ${waiting.name}, at ${waiting.comment.url}`,
      );
    if (name === "ask" || name === "remember") return { skip: `the command was /codelens ${name}` };

    const { packedCache: cache, ...report } = await obtainReport(job, options).catch(
      async (error: Error) => {
        const reason = redactText(error.message, [job.client.token ?? ""]);
        if (isPosting && !job.obstacle && !options.signal?.aborted)
          await publishFailure(job.client, job.request.head, reason, !options.url).catch(() => {});
        throw error;
      },
    );
    if (review.shard) return { report: { ...report, ...(cache && { packedCache: cache }) } };
    // What was interrupted is still shown, and must not replace a whole review.
    return post && !options.signal?.aborted ? postReport(job, report, cache, options) : { report };
  });
}

async function obtainReport(job: Job, options: ReviewRequestOptions): Promise<PackedReport> {
  if (options.report) return options.report();
  const { folder, options: ofRequest } = await prepareReview(job);
  const { review = {}, env, post, reusesReplies = true } = options;
  const secret = reusesReplies && (post || review.shard) && cacheSecret(env);
  const stored = secret
    ? portableCache(recall(job.conversation, {}).state.cache, secret)
    : undefined;
  const cache = stored && review.cache ? both(stored, review.cache) : (stored ?? review.cache);
  const report = await reviewRepository(folder, { ...review, ...ofRequest, cache });
  const warnings = [...job.warnings, ...report.warnings];
  const { forge, number } = job.client.address;
  const description = `${forge.noun} ${number} of ${job.request.repository}, ${report.change.description}`;
  // The clone may be a scratch one, or a fork's.
  const names = review.includeDiff && { repository: job.request.repository };
  return {
    ...report,
    change: { ...report.change, description, ...names },
    warnings,
    packedCache: stored?.pack(MAX_CACHE_CHARS),
  };
}

async function postReport(
  { client, request, conversation, people, obstacle, commits }: Job,
  report: Report,
  cache: string | undefined,
  { post, maxComments }: ReviewRequestOptions,
): Promise<Reviewed> {
  const { isFork, head } = request;
  if (report.change.head !== head) {
    const message = `The review is of another commit: the request has moved on to ${head.slice(0, 7)}. Review that.`;
    return { report, unposted: { message, cause: "other", isFork } };
  }
  const { folder, commit } = await commits();
  const change = await captureChange(folder, { commit });
  const input = {
    report,
    change,
    cache,
    maxComments,
    ...people,
    repositoryUrl: `${client.address.server}/${request.repository}`,
  };
  const { plan, failure, isSuperseded } =
    post === "plan" || obstacle
      ? {
          plan: planPosting(await readPlanInput(client, input, conversation)),
          failure: obstacle,
          isSuperseded: false,
        }
      : await publish(client, input, conversation);
  if (!failure) return { report: plan.report, plan, isPosted: post === true && !isSuperseded };
  if (!(failure instanceof ForgeError)) throw failure;
  const advice = isRefusal(failure) ? ` ${adviceOn(failure, client)}` : "";
  const cause = !isRefusal(failure) ? "other" : failure.status === 401 ? "bad-token" : "no-access";
  return {
    report: plan.report,
    plan,
    unposted: { message: failure.message + advice, cause, isFork },
  };
}

/** One report from those of a request's shards, with their caches. */
export function mergeShards(reports: PackedReport[]): PackedReport {
  const caches = reports.map(({ packedCache }) => String(packedCache ?? ""));
  return { ...mergeReports(reports), packedCache: joinPackedCaches(caches, MAX_CACHE_CHARS) };
}

/** The HMAC key of the cache in the summary comment. With none it could be forged, so none is kept. */
function cacheSecret(env: Environment): string | undefined {
  return usesModelServer(env)
    ? firstSet(env, "CODELENS_MODEL_KEY")
    : firstSet(env, "GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_CLOUD_PROJECT");
}

/** What only the second has is copied to the first. */
function both(first: Cache, second: Cache): Cache {
  return {
    async get(key) {
      const own = await first.get(key);
      const value = own ?? (await second.get(key));
      if (value && !own) await first.set(key, value);
      return value;
    },
    async set(key, value) {
      await Promise.all([first.set(key, value), second.set(key, value)]);
    },
  };
}
