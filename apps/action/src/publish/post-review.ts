import type { Finding } from "@codelens/core";
import { markdown } from "@codelens/core/formats";
import { count } from "@codelens/findings";
import type { ChangedFile } from "@codelens/git";
import { BADGES, explainFinding, type Linker } from "../comments/finding-text.js";
import { type Tag, tagMarker } from "../comments/markers.js";
import { isInvalid, NO_RETRY, postOnce } from "../github/client.js";
import type { OwnComments } from "../github/own-comments.js";
import { listPatches } from "../github/pull-request.js";
import type { Job } from "../pull-request/job.js";
import { say } from "../runner/output.js";
import { readEarlier } from "./history.js";

interface DraftComment {
  finding: Finding;
  anchor: Anchor;
  tag: Tag;
}

interface Posting {
  comments: OwnComments;
  /** The ids of our inline comments before this run. */
  known: Set<number>;
  link: Linker;
}

/** Each is a write, a second apart. */
const MAX_RETRIES = 24;

const PENDING_REVIEW =
  "The token's user has a pending review on this pull request, and GitHub allows only one. Submit or discard it, and run again.";

/** Posts one review, and gives the drafts that GitHub took. */
export async function postReview(
  { github, pull }: Job,
  drafts: DraftComment[],
  { comments, known, link }: Posting,
): Promise<DraftComment[]> {
  async function tryPosting(chosen: DraftComment[]): Promise<boolean> {
    const post = () =>
      github.octokit.request("POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews", {
        ...github.repository,
        pull_number: pull.number,
        commit_id: pull.head.sha,
        event: "COMMENT",
        body: `CodeLens has ${count(chosen.length, "new finding")} at ${pull.head.sha.slice(0, 7)}. Its summary comment has the whole review.`,
        comments: chosen.map(({ finding, anchor, tag }) =>
          inlineComment(finding, anchor, tag, link),
        ),
        ...NO_RETRY,
      });
    const hasLanded = async () =>
      readEarlier(await comments.listInline()).some(
        ({ comment, tag }) =>
          !known.has(comment.id) && tag.fingerprint === chosen[0]?.tag.fingerprint,
      );
    return postOnce(post, hasLanded).then(
      () => true,
      (error) => {
        if (!isInvalid(error)) throw error;
        if (/one pending review/i.test(error.message)) throw new Error(PENDING_REVIEW);
        say(`GitHub rejected a review of ${count(chosen.length, "comment")}. ${error.message}`);
        return false;
      },
    );
  }

  if (drafts.length === 0 || (await tryPosting(drafts))) return drafts;

  // One bad anchor fails the whole review, and the error does not say which. GitHub's own hunks usually show it.
  const patches = await listPatches(github);
  const fitting = drafts.flatMap((draft) => {
    const anchor = anchorOf(draft.finding, spansOfPatch(patches.get(draft.finding.file) ?? ""));
    return anchor ? [{ ...draft, anchor }] : [];
  });
  const pathsOf = (all: DraftComment[]) => all.map(({ finding }) => finding.file);
  const shared = new Set(
    pathsOf(fitting).filter((path, index, all) => all.indexOf(path) !== index),
  );
  const subsets = [
    ...(JSON.stringify(fitting) === JSON.stringify(drafts) ? [] : [fitting]),
    ...fitting.map((left) => fitting.filter((draft) => draft !== left)),
    ...[...shared].map((path) => fitting.filter(({ finding }) => finding.file !== path)),
  ];
  for (const subset of subsets.filter((each) => each.length > 0).slice(0, MAX_RETRIES)) {
    if (await tryPosting(subset)) return subset;
  }
  return [];
}

function inlineComment(finding: Finding, { line, endLine }: Anchor, tag: Tag, link: Linker) {
  const { fix, severity, title, rule } = finding;
  const body = [
    `${tagMarker(tag)}\n**${BADGES[severity]}: ${markdown.prose(title)}**`,
    explainFinding(finding, link, fix?.line === line && fix.endLine === endLine),
    `<sub>CodeLens · ${markdown.prose(rule)} · Resolve this thread to dismiss it.</sub>`,
  ].join("\n\n");
  const range = endLine > line && { start_line: line, start_side: "RIGHT" };
  return { path: finding.file, side: "RIGHT", line: endLine, ...range, body };
}

interface Anchor {
  line: number;
  endLine: number;
}

/** The new lines that each hunk spans. GitHub takes a comment only within one of these. */
type Spans = Anchor[];

export function spansOfFile(file: ChangedFile): Spans {
  return file.hunks.flatMap(({ lines }) => {
    const shown = lines.filter(({ kind }) => kind !== "removed");
    return shown[0]
      ? [{ line: shown[0].newLine, endLine: shown[0].newLine + shown.length - 1 }]
      : [];
  });
}

function spansOfPatch(patch: string): Spans {
  return Array.from(patch.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm), ([, start, count = 1]) => ({
    line: Number(start),
    endLine: Number(start) + Number(count) - 1,
  }));
}

/** The finding's lines, as far as one hunk holds them. One on untouched code gets no inline comment. */
export function anchorOf(
  { inDiff, line, endLine = line }: Finding,
  spans: Spans,
): Anchor | undefined {
  const span = inDiff
    ? spans.find((each) => Math.max(each.line, line) <= Math.min(each.endLine, endLine))
    : undefined;
  return span && { line: Math.max(line, span.line), endLine: Math.min(endLine, span.endLine) };
}
