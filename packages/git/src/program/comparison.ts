import type { CaptureRequest } from "../capture-request.js";
import type { Change } from "../change.js";
import { requireCommit, requireMergeBase, shortId } from "../history/history.js";
import { resolveCommits } from "../history/resolve-commits.js";
import { InputError } from "../input-error.js";
import { findDefaultBranch } from "./default-branch.js";
import { gitHistory } from "./history.js";
import type { Repository } from "./repository.js";

/** The two sides that a selector stands for. */
export interface Comparison
  extends Pick<Change, "kind" | "description" | "base" | "head" | "warnings"> {
  /** A commit or tree id, or the index. */
  from: string | "index";
  to: string | "index" | "worktree";
}

export async function resolveComparison(
  repository: Repository,
  selector: CaptureRequest["selector"],
  signal?: AbortSignal,
): Promise<Comparison> {
  const history = gitHistory(repository, signal);
  const since = (base: string | undefined) => ({ base, from: base ?? repository.emptyTree });
  if (selector.commit !== undefined) {
    const pair = await resolveCommits(history, selector.commit);
    return { kind: "commit", ...pair, ...since(pair.base), to: pair.head };
  }
  if (!repository.root) {
    throw new InputError(
      "usage",
      `${repository.cwd} has no work tree, so only a commit or a range can be reviewed there.`,
    );
  }
  if (selector.unstaged) {
    const description = "unstaged and untracked work";
    return { kind: "unstaged", description, from: "index", to: "worktree", warnings: [] };
  }
  const head = await history.find("HEAD");
  if (selector.staged) {
    const description = "staged changes";
    return { kind: "staged", description, ...since(head?.id), to: "index", warnings: [] };
  }

  const branch = { kind: "branch" as const, to: "worktree", warnings: [] };
  const named =
    selector.base === undefined
      ? undefined
      : { name: selector.base, ids: [(await requireCommit(history, selector.base)).id] };
  if (named && selector.exactBase) {
    return {
      ...branch,
      description: `the work tree against ${named.name}`,
      ...since(named.ids[0]),
    };
  }
  if (!head) {
    const description = "all work, before the first commit";
    return { ...branch, description, ...since(undefined) };
  }
  const target = named ?? (await findDefaultBranch(repository, signal));
  const base = await requireMergeBase(history, { id: head.id, name: "HEAD" }, target);
  const description = `all work not yet on ${target.name} (since ${shortId(base)})`;
  return { ...branch, description, ...since(base) };
}
