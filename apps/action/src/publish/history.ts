import { type Finding, isAtLeast, type Report } from "@codelens/core";
import { readTag, type StoredState, type Tag } from "../comments/markers.js";
import type { OwnComment } from "../github/own-comments.js";
import type { Thread } from "../github/pull-request.js";
import type { CodeIndex } from "../pull-request/code-fingerprints.js";

export interface EarlierComment {
  comment: OwnComment;
  tag: Tag;
  thread?: Thread;
}

export function readEarlier(comments: OwnComment[]): EarlierComment[] {
  return comments.flatMap((comment) => {
    const tag = readTag(comment.body);
    return tag ? [{ comment, tag }] : [];
  });
}

/** Applies what people did since the last run: deleting comments, and reopening threads. */
export function applyUserActions(state: StoredState, earlier: EarlierComment[]): StoredState {
  const idOf = ({ fingerprint, code }: Tag) => fingerprint + code.hash;
  const present = new Set(earlier.map(({ tag }) => idOf(tag)));
  const open = new Set(
    earlier.filter(({ thread }) => thread?.isResolved === false).map(({ comment }) => comment.id),
  );
  return {
    ...state,
    posted: state.posted.filter((tag) => present.has(idOf(tag))),
    dismissed: [...state.dismissed, ...state.posted.filter((tag) => !present.has(idOf(tag)))],
    resolved: state.resolved.filter((id) => !open.has(id)),
  };
}

/** Compares this run's findings with earlier comments, and with what people did about those. */
export function compareWithEarlier(
  { findings, gaps, usage }: Report,
  earlier: EarlierComment[],
  state: StoredState,
  code: CodeIndex,
  hasAnalyzers: boolean,
) {
  const commented = new Set<Finding>();
  const dismissed = new Set(
    state.dismissed.flatMap((tag) => matchFinding(tag, findings, code).finding ?? []),
  );
  const fixed: EarlierComment[] = [];
  const stillOpen: Tag[] = [];
  const missed = new Set(gaps.flatMap(({ files }) => files));

  for (const each of earlier) {
    const { comment, tag, thread } = each;
    // We resolved this thread, so if its defect returns it gets a new comment.
    if (state.resolved.includes(comment.id)) continue;
    const { finding, isCodeGone } = matchFinding(tag, findings, code);
    const isClosed =
      thread?.isResolved ||
      thread?.isHidden ||
      state.dismissed.some(
        (other) => other.fingerprint === tag.fingerprint && other.code.hash === tag.code.hash,
      );
    if (finding) (isClosed ? dismissed : commented).add(finding);
    if (finding || isClosed) continue;
    // A finding is fixed only if its code is gone and a review read the file: a model may just miss it.
    const wasRead =
      !missed.has(tag.path) && (!tag.byModel || usage.model !== null || !code.exists(tag.path));
    // An analyzer misses nothing, and an unused import is fixed by a use on another line.
    const isFixed = isCodeGone || (hasAnalyzers && tag.rule.includes("/"));
    if (isFixed && wasRead) fixed.push(each);
    else stillOpen.push(tag);
  }
  return { commented, dismissed, fixed, stillOpen };
}

export function tagOf(
  { fingerprint, rule, severity, source, file, line, endLine }: Finding,
  code: CodeIndex,
): Tag {
  return {
    fingerprint,
    rule,
    severity,
    byModel: source === "model",
    path: file,
    code: code.fingerprintOf(file, line, endLine),
  };
}

/**
 * Finds, among this run's findings, the one that an earlier run tagged. It goes by the code, since a
 * fingerprint changes with a rename, and is shared by a line's copies and by two secrets on one line.
 */
function matchFinding(
  tag: Tag,
  all: Finding[],
  code: CodeIndex,
): { finding?: Finding; isCodeGone: boolean } {
  // A more severe finding of a model is another defect, though it has the same lines and category.
  const findings = all.filter(
    ({ source, severity }) => source !== "model" || isAtLeast(tag.severity, severity),
  );
  const isMoved = !code.exists(tag.path);
  const paths = isMoved ? [...new Set(findings.map(({ file }) => file))] : [tag.path];
  const [place] = paths.flatMap((path) => {
    const start = code.find(path, tag.code, isMoved);
    return start ? [{ path, start }] : [];
  });
  if (!place) {
    // The quoted lines around the faulty one may have changed.
    const mayRemain = tag.rule !== "secret" && tag.code.copies <= 1;
    const finding = mayRemain
      ? findings.find(({ fingerprint }) => fingerprint === tag.fingerprint)
      : undefined;
    return { finding, isCodeGone: isMoved || code.isReadable(tag.path) };
  }
  const there = findings.filter(
    ({ file, line, endLine = line }) =>
      file === place.path && place.start <= endLine && line < place.start + tag.code.lines,
  );
  const finding =
    there.find(({ fingerprint }) => fingerprint === tag.fingerprint) ??
    there.find(({ rule }) => rule === tag.rule) ??
    // Asked again, a model may file one defect under another category.
    there.find(({ source }) => tag.byModel && source === "model");
  return { finding, isCodeGone: false };
}
