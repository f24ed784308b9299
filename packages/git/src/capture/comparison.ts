import type { CaptureOptions, Change } from "../change/change.js";
import { InputError } from "../change/input-error.js";
import {
  findDefaultBranch,
  findRemoteCopies,
  listBranches,
  type Tips,
} from "../history/default-branch.js";
import { gitHistory } from "../history/git-history.js";
import {
  type History,
  parseRange,
  requireCommit,
  requireMergeBase,
  resolveCommits,
  shortId,
} from "../history/history.js";
import type { Repository } from "../plumbing/open-repository.js";

/** The two sides that a selector stands for. */
export interface Comparison
  extends Pick<Change, "kind" | "description" | "base" | "head" | "warnings"> {
  /** A commit or tree id, or the index. */
  from: string | "index";
  to: string | "index" | "worktree";
}

export async function resolveComparison(
  repository: Repository,
  selector: CaptureOptions,
  signal?: AbortSignal,
): Promise<Comparison> {
  const history = gitHistory(repository, signal);
  const since = (base: string | undefined) => ({ base, from: base ?? repository.emptyTree });
  if (selector.commit !== undefined) {
    const range = parseRange(selector.commit);
    const [pair, branches] = await Promise.all([
      resolveCommits(history, selector.commit),
      range ? listBranches(repository, range.from, signal) : [],
    ]);
    if (range && pair.base) {
      const copies = findRemoteCopies(branches, range.from);
      // In `main..origin/main`, what the copy has is what was asked for.
      const nearer = await nearerStart(history, pair.head, pair.base, copies);
      if (nearer && nearer.base !== pair.head)
        pair.warnings.push(
          isBehind(range.from, nearer.name, `the range ${nearer.name}..${range.to}`),
        );
    }
    return { kind: "commit", ...pair, ...since(pair.base), to: pair.head };
  }
  if (!repository.root) {
    throw InputError.usage(
      `${repository.cwd} has no work tree, so only a commit or a range can be reviewed there.`,
    );
  }
  if (selector.unstaged) {
    const description = "unstaged and untracked work";
    return { kind: "unstaged", description, from: "index", to: "worktree", warnings: [] };
  }
  const [head, branches] = await Promise.all([
    history.find("HEAD"),
    selector.staged ? [] : listBranches(repository, selector.base, signal),
  ]);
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
    const description = `the work tree against ${named.name}`;
    return { ...branch, description, ...since(named.ids[0]) };
  }
  if (!head) {
    const description = "all work, before the first commit";
    return { ...branch, description, ...since(undefined) };
  }
  const target = named
    ? { ...named, alternatives: findRemoteCopies(branches, named.name) }
    : findDefaultBranch(branches, await repository.config(signal));
  const first = await requireMergeBase(history, { id: head.id, name: "HEAD" }, target);
  const nearer = await nearerStart(history, head.id, first, target.alternatives);
  // A base that the user named is kept, as they may mean it.
  const { name, base } = nearer && !named ? nearer : { name: target.name, base: first };
  const warnings =
    nearer && named ? [isBehind(name, nearer.name, `${nearer.name} as the base`)] : [];
  const description = `all work not yet on ${name} (since ${shortId(base)})`;
  return { ...branch, description, ...since(base), warnings };
}

/** The one of `branches` that `head` left last, if that was after `base`. */
async function nearerStart(history: History, head: string, base: string, branches: Tips[]) {
  let nearest: { name: string; base: string } | undefined;
  for (const { name, ids } of branches) {
    const known = nearest?.base ?? base;
    const shared = await history.mergeBase(head, [known, ...ids]);
    if (shared && shared !== known) nearest = { name, base: shared };
  }
  return nearest;
}

const isBehind = (name: string, copy: string, instead: string) =>
  `${name} is behind ${copy}, so this change takes in commits that are already there. To leave them out, give ${instead}.`;
