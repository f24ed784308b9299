import { setTimeout as sleep } from "node:timers/promises";
import type { Environment } from "@codelens/tools";
import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import Bottleneck from "bottleneck";
import { EnvHttpProxyAgent, fetch as undiciFetch } from "undici";
import type { Inputs } from "../runner/inputs.js";
import { say } from "../runner/output.js";

const MAX_RATE_LIMIT_WAITS = 4;
/** The hourly limit resets within this. */
const MAX_WAIT_SECONDS = 3700;

const FIRST_WAIT_SECONDS = 60;
/** Posting too fast can come as a 422, like a bad anchor, and with no header. */
const TOO_FAST = /secondary rate|submitted too quickly|"code":"abuse"/i;

const Client = Octokit.plugin(paginateRest, retry, throttling);

/** A GitHub client for one pull request. */
export interface GitHub {
  octokit: InstanceType<typeof Client>;
  repository: { owner: string; repo: string };
  number: number;
  /** The repository's address on the web. */
  webUrl: string;
  graphqlUrl: string;
}

interface Failure {
  status?: number;
  message: string;
  response?: { headers: Record<string, string | undefined> };
}

export function connectGitHub(env: Environment, { token }: Inputs, number: number): GitHub {
  const [owner = "", repo = ""] = (env.GITHUB_REPOSITORY ?? "").split("/");
  const baseUrl = (env.GITHUB_API_URL || "https://api.github.com").replace(/\/$/, "");
  // Runners inside a company often reach GitHub only through a proxy, which Node's fetch ignores.
  const dispatcher = new EnvHttpProxyAgent();
  // Octokit treats a truncated body as empty, so a page of our comments would be lost.
  async function fetchWhole(url: string, init: object) {
    const response = await undiciFetch(url, { ...init, dispatcher });
    await response.clone().arrayBuffer();
    return response;
  }
  const octokit = new Client({
    auth: token,
    baseUrl,
    userAgent: "codelens-action",
    request: { fetch: fetchWhole },
    retry: { doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
    throttle: {
      onRateLimit: (seconds, _options, _octokit, waits) => mayWait(seconds, waits),
      onSecondaryRateLimit: () => false,
      // GitHub asks for a second between writes; the plugin's own three would add up.
      notifications: new Bottleneck.Group({ maxConcurrent: 1, minTime: 1000 }),
    },
  });
  // The plugin knows only one form of a secondary limit, and never waits longer the next time.
  octokit.hook.wrap("request", async (request, options) => {
    for (let waits = 0; ; waits++) {
      try {
        return await request(options);
      } catch (error) {
        const seconds = Number(headersOf(error)["retry-after"] ?? FIRST_WAIT_SECONDS * 2 ** waits);
        if (!isSecondaryLimit(error) || !mayWait(seconds, waits)) throw error;
        await sleep(seconds * 1000);
      }
    }
  });
  return {
    octokit,
    repository: { owner, repo },
    number,
    webUrl: `${(env.GITHUB_SERVER_URL || "https://github.com").replace(/\/$/, "")}/${owner}/${repo}`,
    graphqlUrl: env.GITHUB_GRAPHQL_URL || `${baseUrl.replace(/\/v3$/, "")}/graphql`,
  };
}

function mayWait(seconds: number, waits: number): boolean {
  const waiting = waits < MAX_RATE_LIMIT_WAITS && seconds <= MAX_WAIT_SECONDS;
  if (waiting) say(`Waiting ${seconds} s for GitHub's rate limit.`);
  return waiting;
}

const statusOf = (error: unknown) => (error as Failure).status ?? 0;

const headersOf = (error: unknown) => (error as Failure).response?.headers ?? {};

const isQuotaSpent = (error: unknown) => headersOf(error)["x-ratelimit-remaining"] === "0";

function isSecondaryLimit(error: unknown): boolean {
  const status = statusOf(error);
  if (![403, 422, 429].includes(status)) return false;
  if (headersOf(error)["retry-after"] || TOO_FAST.test((error as Failure).message)) return true;
  return status === 429 && !isQuotaSpent(error);
}

/** Whether the token lacks a permission, as opposed to GitHub being down or busy. */
export const isRefusal = (error: unknown) =>
  [403, 404].includes(statusOf(error)) && !isQuotaSpent(error) && !isSecondaryLimit(error);

/** Whether GitHub objects to what was sent, so that a different request may succeed. */
export const isInvalid = (error: unknown) => statusOf(error) === 422 && !isSecondaryLimit(error);

const ATTEMPTS = 3;

/** For a request that creates something. The retry plugin would repeat it blindly. */
export const NO_RETRY = { request: { retries: 0 } };

/** A post that failed may still have gone through, so this checks before it retries. */
export async function postOnce(
  post: () => Promise<unknown>,
  hasLanded: () => Promise<boolean>,
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await post();
      return;
    } catch (error) {
      const status = statusOf(error);
      if (status < 500 && status !== 422) throw error;
      if (status >= 500) await sleep(attempt * 1000);
      if (await hasLanded()) return;
      if (status === 422 || attempt === ATTEMPTS) throw error;
    }
  }
}
