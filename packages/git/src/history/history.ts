import { InputError } from "../change/input-error.js";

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

export interface CommitPair {
  /** Absent for a repository's first commit. */
  base?: string;
  head: string;
  description: string;
  warnings: string[];
}

/** The two ends of one commit or of a range. */
export function resolveCommits(history: History, spec: string): Promise<CommitPair> {
  const range = parseRange(spec);
  return range
    ? resolveRange(history, range.from, range.to)
    : resolveOne(history, spec.replace(/\^!$/, ""));
}

export function parseRange(spec: string): { from: string; to: string } | undefined {
  const range = spec.startsWith(":/") ? null : /^(.*?)\.{2,3}(.*)$/s.exec(spec);
  return range ? { from: range[1] || "HEAD", to: range[2] || "HEAD" } : undefined;
}

async function resolveOne(history: History, revision: string): Promise<CommitPair> {
  const { id, parents, subject } = await requireCommit(history, revision);
  const [base] = parents;
  // Git would show such a commit as adding every file.
  if (base && history.shallow && !(await history.find(base))) {
    throw new InputError(
      "shallow",
      `This shallow clone lacks the parent of ${shortId(id)}, so the commit's change is unknown. Run git fetch --deepen=1.`,
    );
  }
  return { base, head: id, description: `commit ${shortId(id)} (${subject})`, warnings: [] };
}

/** Starts at the merge base, so that later work on `from` does not show as undone. */
async function resolveRange(history: History, from: string, to: string): Promise<CommitPair> {
  const start = await requireCommit(history, from);
  const { id: head } = await requireCommit(history, to);
  const base = await requireMergeBase(
    history,
    { id: head, name: to },
    { ids: [start.id], name: from },
  );
  const warnings =
    base === head
      ? [`${to} has no commit that ${from} lacks. Is the range the right way round?`]
      : [];
  return { base, head, description: `commits ${shortId(base)}..${shortId(head)}`, warnings };
}
