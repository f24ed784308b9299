import { InputError } from "../input-error.js";
import { type History, requireCommit, requireMergeBase, shortId } from "./history.js";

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
