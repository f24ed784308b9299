import { InputError } from "../input-error.js";

export interface Commit {
  id: string;
  /** As the commit records them, even where a shallow clone lacks them. */
  parents: string[];
  subject: string;
}

/** The questions about history that choosing a change needs answered. */
export interface History {
  shallow: boolean;
  find(revision: string): Promise<Commit | undefined>;
  /** The nearest ancestor that `commit` shares with any of `others`. */
  mergeBase(commit: string, others: string[]): Promise<string | undefined>;
}

export const shortId = (id: string) => id.slice(0, 8);

export async function requireCommit(history: History, revision: string): Promise<Commit> {
  const commit = await history.find(revision);
  if (commit) return commit;
  const fetch = history.shallow
    ? "this clone is shallow, so it may need git fetch --unshallow"
    : "fetch it if it is only on a remote";
  throw new InputError(
    "unknown-revision",
    `Unknown revision "${revision}": it names no commit in this repository. Check its spelling; ${fetch}.`,
  );
}

export async function requireMergeBase(
  history: History,
  head: { id: string; name: string },
  base: { ids: string[]; name: string },
): Promise<string> {
  const id = await history.mergeBase(head.id, base.ids);
  if (id) return id;
  throw history.shallow
    ? new InputError(
        "shallow",
        `This clone is too shallow to hold the merge base of ${head.name} and ${base.name}. Run git fetch --unshallow; in GitHub Actions, set fetch-depth: 0.`,
      )
    : new InputError(
        "no-base",
        `${head.name} and ${base.name} share no history. Name a base that they both come from.`,
      );
}
