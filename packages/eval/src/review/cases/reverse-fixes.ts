import { resolve } from "node:path";
import { count } from "@codelens/findings";
import { type ChangedFile, captureChange, type DiffLine, InputError } from "@codelens/git";
import { isSourceCode, isTest } from "@codelens/git/paths";
import { type LoggedCommit, originOf, readCommits } from "@codelens/git/repository";
import type { EvalContext } from "../../io/context.js";
import { shuffled } from "../../statistics/sampling.js";
import { type Case, type CaseSet, isAddress, nameOf, type Place } from "./case.js";

interface CaseOptions extends Omit<EvalContext, "env"> {
  /** The most fixes to take from each repository. */
  fixes: number;
  /** How many of the newest commits to look through. */
  commits: number;
  /** The most added and removed lines of source that a fix may have. */
  maxLines: number;
  seed: number;
}

/** Two cases for each bug fix: its reverse, which has a defect, and the fix, which is taken to have none. */
export async function reverseFixes(folders: string[], options: CaseOptions): Promise<CaseSet> {
  const found = [];
  for (const folder of folders) found.push(...(await casesOf(resolve(folder), options)));
  const cases = [...new Map(found.map((each) => [each.id, each])).values()];
  const { fixes, commits, maxLines, seed } = options;
  if (cases.length === 0) {
    throw InputError.usage(
      `No commit is a bug fix that comes with a test, changes at most ${count(maxLines, "line")} of source and touches no comment. Raise --commits or --max-lines, or deepen a shallow clone.`,
    );
  }
  const flags = `--fixes ${fixes} --commits ${commits} --max-lines ${maxLines} --seed ${seed}`;
  return { version: 1, source: `Machine-made by codelens eval cases ${flags}`, cases };
}

async function casesOf(folder: string, options: CaseOptions): Promise<Case[]> {
  const { signal } = options;
  // This gives the usual advice for a folder that is no repository, or has no commit.
  const { root = folder } = await captureChange(folder, { commit: "HEAD..HEAD", signal });
  const origin = (await originOf(root))?.replace(/^(https?:\/\/)[^/]*@/i, "$1");
  const repository = origin && isAddress(origin) ? origin : root;
  const commits = await readCommits(root, options.commits, signal);
  const cases: Case[] = [];
  for (const commit of shuffled(commits, options.seed, ({ id }) => id)) {
    if (cases.length === 2 * options.fixes) break;
    const only = fixedFiles(commit);
    if (!only) continue;
    const { files, base: parent } = await captureChange(root, { commit: commit.id, signal });
    const own = files.filter(({ path }) => only.includes(path));
    const places = own.length === only.length && placesBeforeFix(own, options.maxLines);
    if (!places) continue;
    const id = `${nameOf(repository).replace(/[^\w.-]/g, "-")}-${commit.id.slice(0, 8)}`;
    cases.push(
      { id: `${id}-bug`, repository, base: commit.id, head: parent, only, defects: [{ places }] },
      { id: `${id}-fix`, repository, base: parent, head: commit.id, only, defects: [] },
    );
  }
  options.onProgress?.(
    `${nameOf(repository)}: took ${cases.length / 2} of ${count(commits.length, "commit")}`,
  );
  return cases;
}

const MAX_FILES = 3;

const FIX_SUBJECT = /\b(fix(e[sd])?|bug(fix)?|regression|crash(es)?|panics?)\b/i;
const OTHER_SUBJECT =
  /^(feat|chore|refactor|perf|style|build|add)\b|\b(typos?|spelling|docs?|docstrings?|documentation|comments?|lint(er|ing)?|flake8|ruff|mypy|typ(es|ing)|tests?|flaky|ci|deps|revert|merge|warnings?)\b/i;
const RELEASE_NOTE = /\.(md|mdx|rst|adoc)$|(^|\/)(change(s|log)|news|authors|\.mailmap)(\W|$)/i;
const COMMENT = /(^|\s)(\/\/|\/\*|#(\s|$))|^\s*\*(\s|\/|$)|"""|'''/;

/**
 * The source files of a commit that looks like a small bug fix. A test beside them is the evidence
 * that behaviour changed.
 */
function fixedFiles({ subject, paths }: LoggedCommit): string[] | undefined {
  if (!FIX_SUBJECT.test(subject) || OTHER_SUBJECT.test(subject) || !paths.some(isTest))
    return undefined;
  const files = paths.filter(
    (path) => !isTest(path) && (isSourceCode(path) || !RELEASE_NOTE.test(path)),
  );
  const isSmall = files.length > 0 && files.length <= MAX_FILES;
  return isSmall && files.every(isSourceCode) ? files : undefined;
}

/** Where the defect stands before the fix, unless the fix is unfit to be reversed. */
function placesBeforeFix(files: ChangedFile[], maxLines: number): Place[] | undefined {
  const edits = files.flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines.filter(isEdit)));
  const withoutSpaces = (kind: DiffLine["kind"]) =>
    edits.map((line) => (line.kind === kind ? line.text.replace(/\s/g, "") : "")).join("");
  const isReversible =
    files.every(
      ({ status, kind, failure }) => status === "modified" && kind === "text" && !failure,
    ) &&
    edits.length <= maxLines &&
    withoutSpaces("added") !== withoutSpaces("removed") &&
    // A fix's comment says what was wrong, and the reversed diff would show it.
    !edits.some(({ text }) => COMMENT.test(text));
  return isReversible ? files.flatMap(placesIn) : undefined;
}

const isEdit = ({ kind }: DiffLine) => kind !== "context";

function placesIn({ path: file, hunks }: ChangedFile): Place[] {
  const runs: DiffLine[][] = [];
  for (const { lines } of hunks) {
    for (const [index, line] of lines.entries()) {
      if (!isEdit(line)) continue;
      if ((lines[index - 1]?.kind ?? "context") === "context") runs.push([]);
      runs.at(-1)?.push(line);
    }
  }
  return runs.map((run) => {
    const start = run[0]?.oldLine ?? 1;
    const removed = run.filter(({ kind }) => kind === "removed").length;
    // Code that is missing has no line, so the lines on either side stand for it.
    const [line, endLine] =
      removed > 0 ? [start, start + removed - 1] : [Math.max(1, start - 1), start];
    return { file, line, ...(endLine > line && { endLine }) };
  });
}
