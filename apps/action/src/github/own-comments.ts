import { warn } from "../runner/output.js";
import { type GitHub, isRefusal, NO_RETRY, postOnce } from "./client.js";

export interface OwnComment {
  id: number;
  nodeId: string;
  body: string;
}

interface ApiComment {
  id: number | bigint;
  node_id: string;
  body?: string;
  user?: { login: string } | null;
}

export type OwnComments = Awaited<ReturnType<typeof ownComments>>;

/** Reads and writes the token's own comments. Other users' are filtered out, so none can pose as ours. */
export async function ownComments({ octokit, repository, number }: GitHub, author?: string) {
  const login =
    author ??
    (await octokit.request("GET /user").then(
      ({ data }) => data.login,
      (error) => {
        // An installation's token, such as the workflow's own, has no user.
        if (isRefusal(error)) return "github-actions[bot]";
        throw error;
      },
    ));
  const isOurs = (user?: { login: string } | null) =>
    user?.login.toLowerCase() === login.toLowerCase();
  const keepOwn = (all: ApiComment[]): OwnComment[] =>
    all
      .filter(({ user }) => isOurs(user))
      .map(({ id, node_id: nodeId, body = "" }) => ({ id: Number(id), nodeId, body }));

  const issue = { ...repository, issue_number: number };
  const find = async (marker: string) =>
    keepOwn(
      await octokit.paginate("GET /repos/{owner}/{repo}/issues/{issue_number}/comments", {
        ...issue,
        per_page: 100,
      }),
    ).find(({ body }) => body.startsWith(marker));

  async function create(marker: string, body: string): Promise<void> {
    const post = async () => {
      const { data } = await octokit.request(
        "POST /repos/{owner}/{repo}/issues/{issue_number}/comments",
        { ...issue, body, ...NO_RETRY },
      );
      if (data.user && !isOurs(data.user)) {
        warn(
          `The token comments as ${data.user.login}. Set comment-author to that, or each run will comment anew.`,
        );
      }
    };
    await postOnce(post, async () => Boolean(await find(marker)));
  }

  return {
    /** The conversation's comment that starts with `marker`. */
    find,
    create,

    async update({ id }: OwnComment, body: string): Promise<void> {
      await octokit.request("PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}", {
        ...repository,
        comment_id: id,
        body,
      });
    },

    async listInline(): Promise<OwnComment[]> {
      return keepOwn(
        await octokit.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/comments", {
          ...repository,
          pull_number: number,
          per_page: 100,
        }),
      );
    },
  };
}
