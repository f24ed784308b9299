import type { GitHub } from "./client.js";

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
