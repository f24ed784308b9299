import type { Finding } from "@codelens/core";
import { markdown } from "@codelens/core/formats";
import { count } from "@codelens/findings";
import { BADGES, explainFinding, type Linker } from "../comments/finding-text.js";
import { type Tag, tagMarker } from "../comments/markers.js";
import { isInvalid } from "../github/client.js";
import type { OwnComments } from "../github/own-comments.js";
import { NO_RETRY, postOnce } from "../github/post-once.js";
import { listPatches } from "../github/pull-request.js";
import { type Anchor, anchorOf, spansOfPatch } from "../pull-request/anchors.js";
import type { Job } from "../pull-request/job.js";
import { say } from "../runner/log.js";
import { readEarlier } from "./history.js";

export interface Draft {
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
  drafts: Draft[],
  { comments, known, link }: Posting,
): Promise<Draft[]> {
  async function tryPosting(chosen: Draft[]): Promise<boolean> {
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
  const pathsOf = (all: Draft[]) => all.map(({ finding }) => finding.file);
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
