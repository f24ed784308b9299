import { setTimeout as sleep } from "node:timers/promises";
import type { Environment } from "@codelens/tools";
import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import Bottleneck from "bottleneck";
import { EnvHttpProxyAgent, fetch as undiciFetch } from "undici";
import type { Inputs } from "../runner/inputs.js";
import { say } from "../runner/log.js";

const MAX_RATE_LIMIT_WAITS = 4;
/** The hourly limit resets within this. */
const MAX_WAIT_SECONDS = 3700;

const Client = Octokit.plugin(paginateRest, retry, throttling);

/** GitHub, as far as one pull request goes. */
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
  const waitsOut = (seconds: number, _options: unknown, _octokit: unknown, waits: number) =>
    mayWait(seconds, waits);
  const octokit = new Client({
    auth: token,
    baseUrl,
    userAgent: "codelens-action",
    request: { fetch: (url: string, init: object) => undiciFetch(url, { ...init, dispatcher }) },
    retry: { doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
    throttle: {
      onRateLimit: waitsOut,
      onSecondaryRateLimit: waitsOut,
      // GitHub asks for a second between writes; the plugin's own three would add up.
      notifications: new Bottleneck.Group({ maxConcurrent: 1, minTime: 1000 }),
    },
  });
  // The plugin knows a secondary limit only by its wording, and the header is enough.
  octokit.hook.wrap("request", async (request, options) => {
    for (let waits = 0; ; waits++) {
      try {
        return await request(options);
      } catch (error) {
        const { status, response } = error as Failure;
        const seconds = Number(
          response?.headers["retry-after"] ?? (status === 429 ? 60 : Number.NaN),
        );
        if (!(status === 403 || status === 429) || !mayWait(seconds, waits)) throw error;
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

export const statusOf = (error: unknown) => (error as Failure).status ?? 0;

/** Whether the token lacks a permission, as opposed to GitHub being unwell or busy. */
export function isRefusal(error: unknown): boolean {
  const headers = (error as Failure).response?.headers ?? {};
  return (
    [403, 404].includes(statusOf(error)) &&
    headers["x-ratelimit-remaining"] !== "0" &&
    !headers["retry-after"]
  );
}
