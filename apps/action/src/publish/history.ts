import type { Finding } from "@codelens/core";
import { type Memory, readTag, type Tag } from "../comments/markers.js";
import type { OwnComment } from "../github/own-comments.js";
import type { Thread } from "../github/threads.js";
import type { CodeIndex } from "../pull-request/code-prints.js";

export interface Earlier {
  comment: OwnComment;
  tag: Tag;
  thread?: Thread;
}

export function readEarlier(comments: OwnComment[]): Earlier[] {
  return comments.flatMap((comment) => {
    const tag = readTag(comment.body);
    return tag ? [{ comment, tag }] : [];
  });
}

/** Sets this run's findings against what earlier runs said, and what people did about it. */
export function compareWithEarlier(
  findings: Finding[],
  all: Earlier[],
  memory: Memory,
  code: CodeIndex,
) {
  const isClosed = ({ thread }: Earlier) => Boolean(thread?.isResolved || thread?.isHidden);
  // A thread that we resolved is history. If its defect returns, that is news.
  const isOurs = ({ comment }: Earlier) => memory.resolved.includes(comment.id);
  const earlier = all
    .filter((each) => !isOurs(each) || each.thread?.isResolved === false)
    .map((each) => ({ ...each, starts: code.find(each.tag.path, each.tag.code) }));

  const isAbout = (
    { tag, starts }: (typeof earlier)[number],
    { fingerprint, source, file, line, endLine = line }: Finding,
  ) =>
    tag.fingerprint === fingerprint ||
    // Asked again, a model may file one defect under another category, or quote other lines of it.
    (tag.byModel &&
      source === "model" &&
      tag.path === file &&
      starts?.length === 1 &&
      !findings.some((other) => other.fingerprint === tag.fingerprint) &&
      starts.some((start) => start <= endLine && line < start + tag.code.lines));

  const commented = new Set<string>();
  const dismissed = new Set<string>();
  const tagged = new Set(all.map(({ tag }) => tag.fingerprint));
  for (const finding of findings) {
    const { fingerprint } = finding;
    const own = earlier.filter((each) => isAbout(each, finding));
    const wasDeleted = memory.posted.includes(fingerprint) && !tagged.has(fingerprint);
    const byCommand = memory.dismissed.some((start) => fingerprint.startsWith(start));
    if (wasDeleted || byCommand || own.some(isClosed)) dismissed.add(fingerprint);
    else if (own.length > 0) commented.add(fingerprint);
  }

  // A model's silence does not mend code, so only a change to the lines closes a thread.
  const unrepeated = earlier.filter(
    (each) => !isClosed(each) && !findings.some((finding) => isAbout(each, finding)),
  );
  const fixed = unrepeated.filter(({ starts }) => starts?.length === 0);
  return { commented, dismissed, fixed, stillOpen: unrepeated.length - fixed.length };
}
