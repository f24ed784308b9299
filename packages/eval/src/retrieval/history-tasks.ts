import { redactText } from "@codelens/core/secrets";
import { type LoggedCommit, readCommits } from "@codelens/git/repository";
import { shuffled } from "../statistics/sampling.js";
import type { Run } from "./options.js";
import { type Draft, MAX_QUERY_LENGTH } from "./task.js";
import { keywordsOf } from "./words.js";

export const MAX_CHANGED_FILES = 10;
/** Older commits describe code that has since moved, so more are read only for many tasks. */
export const RECENT_COMMITS = 1000;
const COMMITS_PER_TASK = 5;

/** Subjects that say nothing about the code that they change. */
const ROUTINE = [
  /^(revert|reapply|fixup!|squash!)|^merge (branch|pull|remote|tag|commit|pr)\b/i,
  /^(\w+\(release\)|release(\(.*\))?):|^(\S+: )?(release|publish)\s*$|\bversion bump\b/i,
  /^(\S+: )?((release|publish|prepare|start|tag|version)\b.*|\S*)\d+\.\d+/i,
  /\b(prepare|prep)\b.*\brelease\b|\bbump(s|ed)?\b|^\w+\((dev-)?deps?(-dev)?\)|^deps?:/i,
  /\b(update|upgrade|pin)[ds]?\b.*(\b(dependenc(y|ies)|deps|requirements|lock ?files?)\b|\d+\.\d+)/i,
  /\b(dependabot|renovate|autoupdate|next development)\b|^(\S+: )?upgrade\b/i,
  /\b(release|version)\b.*\d+\.\d+\.\d+|\w@[\^~v]?\d+\.\d+/i,
];

function isUsable({ subject, paths }: LoggedCommit): boolean {
  return (
    paths.length <= MAX_CHANGED_FILES &&
    subject.length <= MAX_QUERY_LENGTH &&
    keywordsOf(subject).length >= 2 &&
    !ROUTINE.some((pattern) => pattern.test(subject.trim())) &&
    redactText(subject) === subject
  );
}

/** Commit subjects, each expecting the files that its commit changed. */
export async function historyDrafts(
  { root, options, signal }: Run,
  files: string[],
  wanted: number,
): Promise<Draft[]> {
  const indexed = new Set(files);
  const most = Math.max(RECENT_COMMITS, wanted * COMMITS_PER_TASK);
  const drafts = new Map<string, Draft>();
  for (const { id, subject, paths } of (await readCommits(root, most, signal)).filter(isUsable)) {
    const query = subject.trim();
    const expectedPaths = paths.filter((path) => indexed.has(path));
    if (expectedPaths.length > 0 && !drafts.has(query))
      drafts.set(query, { query, expectedPaths, origin: `commit ${id}` });
  }
  return shuffled([...drafts.values()], options.seed, ({ query }) => query);
}
