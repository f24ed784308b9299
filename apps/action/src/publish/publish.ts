import type { Finding, Report } from "@codelens/core";
import { withoutFindings } from "@codelens/core/report";
import { count } from "@codelens/findings";
import type { Change } from "@codelens/git";
import { linker } from "../comments/finding-text.js";
import { readState, SUMMARY_MARKER, type Tag } from "../comments/markers.js";
import { failureComment, summaryComment } from "../comments/summary-comment.js";
import type { OwnComment, OwnComments } from "../github/own-comments.js";
import { getPull, listThreads, resolveThread } from "../github/pull-request.js";
import { indexCode } from "../pull-request/code-fingerprints.js";
import type { Job } from "../pull-request/job.js";
import { say, warn } from "../runner/output.js";
import {
  applyUserActions,
  compareWithEarlier,
  type EarlierComment,
  readEarlier,
  tagOf,
} from "./history.js";
import { anchorOf, postReview, spansOfFile } from "./post-review.js";

interface Reviewed {
  report: Report;
  change: Change;
  cache: string;
  /** The starts of the fingerprints that the command behind this run dismisses. */
  dismissed: string[];
}

interface Published {
  /** The report without what people dismissed. */
  shown: Report;
  /** Earlier findings that were not repeated, and not fixed either. */
  stillOpen: Tag[];
  failure?: unknown;
}

/** Brings the pull request up to date. It never rejects, since the findings still have to be shown. */
export async function publish(
  job: Job,
  comments: OwnComments,
  reviewed: Reviewed,
): Promise<Published> {
  const published: Published = { shown: reviewed.report, stillOpen: [] };
  await update(job, comments, reviewed, published).catch((error) => {
    published.failure = error;
  });
  return published;
}

async function update(
  job: Job,
  comments: OwnComments,
  reviewed: Reviewed,
  published: Published,
): Promise<void> {
  const { report, change, cache } = reviewed;
  const head = job.pull.head.sha;
  // Read again, since another run or a person may have acted while the model worked.
  const summary = await comments.find(SUMMARY_MARKER);
  const earlier = await withThreads(job, readEarlier(await comments.listInline()));
  const state = applyUserActions({ ...readState(summary?.body), cache }, earlier);
  const tags = [...earlier.map(({ tag }) => tag), ...state.dismissed];
  const code = await indexCode(change, [
    ...tags.map(({ path }) => path),
    ...report.findings.map(({ file }) => file),
  ]);
  for (const start of reviewed.dismissed) {
    const named = report.findings.find(({ fingerprint }) => fingerprint.startsWith(start));
    if (named) state.dismissed.push(tagOf(named, code));
    else warn(`There is no finding ${start} to dismiss.`);
  }
  const { commented, dismissed, fixed, stillOpen } = compareWithEarlier(
    report,
    earlier,
    state,
    code,
    hasAnalyzers(job.inputs),
  );
  const shown = withoutFindings(report, (finding) => dismissed.has(finding));
  Object.assign(published, { shown, stillOpen });
  if (await isSuperseded(job)) return;

  // Those already posted count toward the cap, or each rerun would post the next few.
  const refused = state.refused?.head === head ? state.refused.fingerprints : [];
  const drafts = anchored(shown.findings, change)
    .slice(0, job.inputs.maxComments)
    .filter(({ finding }) => !commented.has(finding) && !refused.includes(finding.fingerprint))
    .map((draft) => ({ ...draft, tag: tagOf(draft.finding, code) }));
  const link = linker(job.github.webUrl, head);
  const known = new Set(earlier.map(({ comment }) => comment.id));
  try {
    for (const { finding, tag } of await postReview(job, drafts, { comments, known, link })) {
      commented.add(finding);
      state.posted.push(tag);
    }
    const rejected = drafts
      .filter(({ finding }) => !commented.has(finding))
      .map(({ tag }) => tag.fingerprint);
    if (rejected.length > 0) {
      state.refused = { head, fingerprints: [...refused, ...rejected] };
      warn(`GitHub rejected ${count(rejected.length, "inline comment")}; see the summary comment.`);
    }
  } catch (error) {
    published.failure = error;
  }

  // Stored before the threads are resolved, or after a crash they would look dismissed by a person.
  state.resolved.push(
    ...fixed.filter(({ thread }) => thread?.canResolve).map(({ comment }) => comment.id),
  );
  const facts = {
    report: shown,
    inline: commented,
    link,
    dismissed: dismissed.size,
    stillOpen: stillOpen.length,
  };
  if (drafts.length > 0 && (await isSuperseded(job))) return;
  const current = summary ?? (await comments.find(SUMMARY_MARKER));
  await writeSummary(comments, current, summaryComment(facts, state));
  await resolveFixed(job, fixed);
}

/** Replaces the summary, so that an older one is not taken for this commit's review. */
export async function publishFailure(
  job: Job,
  comments: OwnComments,
  reason: string,
): Promise<void> {
  const summary = await comments.find(SUMMARY_MARKER);
  if (await isSuperseded(job)) return;
  const body = failureComment(reason, job.pull.head.sha, readState(summary?.body));
  await writeSummary(comments, summary, body);
}

async function writeSummary(
  comments: OwnComments,
  summary: OwnComment | undefined,
  body: string,
): Promise<void> {
  if (!summary) await comments.create(SUMMARY_MARKER, body);
  else if (summary.body !== body) await comments.update(summary, body);
}

async function isSuperseded({ github, pull }: Job): Promise<boolean> {
  const { sha } = (await getPull(github)).head;
  if (sha !== pull.head.sha)
    say(`The pull request has moved on to ${sha.slice(0, 7)}, so this run posts no more.`);
  return sha !== pull.head.sha;
}

function anchored(findings: Finding[], change: Change) {
  const spans = new Map(change.files.map((file) => [file.path, spansOfFile(file)]));
  return findings.flatMap((finding) => {
    const anchor = anchorOf(finding, spans.get(finding.file) ?? []);
    return anchor ? [{ finding, anchor }] : [];
  });
}

/** Without the threads nothing is posted twice, but a dismissed finding counts again. */
async function withThreads({ github }: Job, earlier: EarlierComment[]): Promise<EarlierComment[]> {
  if (earlier.length === 0) return [];
  const threads = await listThreads(github).catch((error: Error) => {
    warn(`The threads cannot be read, so resolved findings are counted again. ${error.message}`);
  });
  return earlier.map((each) => ({ ...each, thread: threads?.get(each.comment.nodeId) }));
}

async function resolveFixed({ github }: Job, fixed: EarlierComment[]): Promise<void> {
  let left = fixed.length;
  for (const { thread } of fixed) {
    if (!thread?.canResolve) break;
    try {
      await resolveThread(github, thread);
      left--;
    } catch {
      break;
    }
  }
  if (left > 0)
    say(`${count(left, "thread")} on mended code left open. Resolving needs contents: write.`);
}

/** A job that merges cannot see its shards' inputs, and takes them to be the same on every run. */
const hasAnalyzers = ({ analyzerReports, lenses, merge }: Job["inputs"]) =>
  analyzerReports.length > 0 || lenses || merge !== undefined;
