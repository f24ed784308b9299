import * as z from "zod";
import { type GitHub, isRefusal } from "./client.js";

export const pullSchema = z.object({
  number: z.int(),
  title: z.string().nullish(),
  body: z.string().nullish(),
  draft: z.boolean().optional(),
  labels: z.array(z.object({ name: z.string() })).default([]),
  head: z.object({ sha: z.string() }),
  base: z.object({ sha: z.string(), ref: z.string().optional() }),
});

export type Pull = z.infer<typeof pullSchema>;

export async function getPull({ octokit, repository, number }: GitHub): Promise<Pull> {
  const { data } = await octokit.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", {
    ...repository,
    pull_number: number,
  });
  return pullSchema.parse(data);
}

/** Each file's hunks as GitHub has them. A file that it will not show has none. */
export async function listPatches({
  octokit,
  repository,
  number,
}: GitHub): Promise<Map<string, string>> {
  const files = await octokit.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/files", {
    ...repository,
    pull_number: number,
    per_page: 100,
  });
  return new Map(files.map(({ filename, patch = "" }) => [filename, patch]));
}

/** An event's `author_association` would not do: a member or a collaborator may only be able to read. */
export async function mayWrite(
  { octokit, repository }: GitHub,
  username: string,
): Promise<boolean> {
  try {
    const { data } = await octokit.request(
      "GET /repos/{owner}/{repo}/collaborators/{username}/permission",
      { ...repository, username },
    );
    return ["admin", "maintain", "write"].includes(data.permission);
  } catch (error) {
    if (isRefusal(error)) return false;
    throw error;
  }
}

export interface Thread {
  id: string;
  isResolved: boolean;
  /** A person can hide a comment in place of resolving it. */
  isHidden: boolean;
  canResolve: boolean;
}

interface Page {
  repository: {
    pullRequest: {
      reviewThreads: {
        pageInfo: { hasNextPage: boolean; endCursor: string | null };
        nodes: {
          id: string;
          isResolved: boolean;
          viewerCanResolve?: boolean;
          comments: { nodes: { id: string; isMinimized?: boolean }[] };
        }[];
      };
    };
  };
}

const LIST = `query ($owner: String!, $repo: String!, $number: Int!, $cursor: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $cursor) {
        pageInfo { hasNextPage endCursor }
        nodes { id isResolved viewerCanResolve comments(first: 1) { nodes { id isMinimized } } }
      }
    }
  }
}`;

const RESOLVE = `mutation ($threadId: ID!) {
  resolveReviewThread(input: { threadId: $threadId }) { thread { id } }
}`;

/** The pull request's threads, by the node id of their first comment. */
export async function listThreads(github: GitHub): Promise<Map<string, Thread>> {
  const threads = new Map<string, Thread>();
  let cursor: string | null = null;
  do {
    const page: Page = await send(github, LIST, {
      ...github.repository,
      number: github.number,
      cursor,
    });
    const { pageInfo, nodes } = page.repository.pullRequest.reviewThreads;
    for (const { id, isResolved, viewerCanResolve, comments } of nodes) {
      const [first] = comments.nodes;
      if (first)
        threads.set(first.id, {
          id,
          isResolved,
          isHidden: Boolean(first.isMinimized),
          canResolve: viewerCanResolve !== false,
        });
    }
    cursor = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  } while (cursor);
  return threads;
}

export async function resolveThread(github: GitHub, { id }: Thread): Promise<void> {
  await send(github, RESOLVE, { threadId: id });
}

function send<T>({ octokit, graphqlUrl }: GitHub, query: string, variables: object): Promise<T> {
  return octokit.graphql<T>(query, { ...variables, baseUrl: graphqlUrl.replace(/\/graphql$/, "") });
}
