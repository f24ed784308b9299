import type { ChangedFile, DiffLine } from "@codelens/git";
import { isSourceCode, isTest } from "@codelens/git/paths";
import type { LoggedCommit } from "@codelens/git/repository";
import type { Place } from "./case.js";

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
export function fixedFiles({ subject, paths }: LoggedCommit): string[] | undefined {
  if (!FIX_SUBJECT.test(subject) || OTHER_SUBJECT.test(subject) || !paths.some(isTest))
    return undefined;
  const files = paths.filter(
    (path) => !isTest(path) && (isSourceCode(path) || !RELEASE_NOTE.test(path)),
  );
  const isSmall = files.length > 0 && files.length <= MAX_FILES;
  return isSmall && files.every(isSourceCode) ? files : undefined;
}

/** Where the defect stands before the fix, unless the fix is unfit to be reversed. */
export function placesBeforeFix(files: ChangedFile[], maxLines: number): Place[] | undefined {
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
