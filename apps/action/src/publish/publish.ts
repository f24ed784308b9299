import { count, type Report, withoutFindings } from "@codelens/core";
import type { Change } from "@codelens/git";
import { linker } from "../comments/finding-text.js";
import { readMemory, SUMMARY_MARKER } from "../comments/markers.js";
import { summaryComment } from "../comments/summary-comment.js";
import type { OwnComments } from "../github/own-comments.js";
import { getPull } from "../github/pull-request.js";
import { listThreads, resolveThread } from "../github/threads.js";
import type { Job } from "../jobs/job.js";
import { anchorOf, spansOfFile } from "../pull-request/anchors.js";
import { type CodeIndex, indexCode } from "../pull-request/code-prints.js";
import { say, warn } from "../runner/log.js";
import { compareWithEarlier, type Earlier, readEarlier } from "./history.js";
import { type Draft, postReview } from "./post-review.js";

interface Reviewed {
  report: Report;
  change: Change;
  cache: string;
  /** Fingerprints that the command behind this run dismisses. */
  dismissed: string[];
}

/** Brings the pull request up to date. `shown` is the report without what people dismissed. It never rejects. */
export async function publish(
  job: Job,
  comments: OwnComments,
  { report, change, cache, dismissed }: Reviewed,
): Promise<{ shown: Report; failure?: unknown }> {
  const { github, pull } = job;
  async function isSuperseded(): Promise<boolean> {
    const { sha } = (await getPull(github)).head;
    if (sha !== pull.head.sha)
      say(`The pull request has moved on to ${sha.slice(0, 7)}, so this run posts no more.`);
    return sha !== pull.head.sha;
  }

  let shown = report;
  try {
    // Read again, since another run or a person may have acted while the model worked.
    const summary = await comments.find(SUMMARY_MARKER);
    const memory = { ...readMemory(summary?.body), cache };
    memory.dismissed.push(...dismissed);
    const earlier = await withThreads(job, readEarlier(await comments.listInline()));
    const code = await indexCode(change, [
      ...earlier.map(({ tag }) => tag.path),
      ...report.findings.map(({ file }) => file),
    ]);
    const history = compareWithEarlier(report.findings, earlier, memory, code);
    shown = withoutFindings(report, ({ fingerprint }) => history.dismissed.has(fingerprint));
    if (await isSuperseded()) return { shown };

    // Those already posted count toward the cap, or each rerun would post the next few.
    const drafts = draftsFor(shown, change, code, job.inputs.maxComments).filter(
      ({ tag: { fingerprint } }) =>
        !history.commented.has(fingerprint) && !memory.refused.includes(fingerprint),
    );
    const link = linker(github.webUrl, pull.head.sha);
    const known = new Set(earlier.map(({ comment }) => comment.id));
    let failure: unknown;
    const posted = await postReview(job, drafts, { comments, known, link }).catch((error) => {
      failure = error;
      return [];
    });
    const taken = posted.map(({ tag }) => tag.fingerprint);
    memory.posted.push(...taken);
    if (!failure)
      memory.refused.push(
        ...drafts.map(({ tag }) => tag.fingerprint).filter((each) => !taken.includes(each)),
      );

    // Before the threads close: if the run died in between, a resolved thread would read as dismissed.
    const closing = history.fixed.filter(({ thread }) => thread?.canResolve);
    memory.resolved.push(...closing.map(({ comment }) => comment.id));
    const inline = new Set([...history.commented, ...taken]);
    const body = summaryComment(
      {
        report: shown,
        inline,
        link,
        dismissed: history.dismissed.size,
        stillOpen: history.stillOpen,
      },
      memory,
    );
    if (drafts.length > 0 && (await isSuperseded())) return { shown, failure };
    if (!summary) await comments.create(SUMMARY_MARKER, body);
    else if (summary.body !== body) await comments.update(summary, body);
    await resolveFixed(job, history.fixed);
    return { shown, failure };
  } catch (failure) {
    return { shown, failure };
  }
}

function draftsFor({ findings }: Report, change: Change, code: CodeIndex, most: number): Draft[] {
  const files = new Map(change.files.map((file) => [file.path, file]));
  const drafts: Draft[] = [];
  for (const finding of findings) {
    if (drafts.length >= most) break;
    const { fingerprint, file: path, source, line, endLine } = finding;
    const anchor = anchorOf(finding, spansOfFile(files.get(path)));
    if (anchor)
      drafts.push({
        finding,
        anchor,
        tag: {
          fingerprint,
          path,
          byModel: source === "model",
          code: code.printOf(path, line, endLine),
        },
      });
  }
  return drafts;
}

/** Without the threads nothing is posted twice, but a dismissed finding counts again. */
async function withThreads({ github }: Job, earlier: Earlier[]): Promise<Earlier[]> {
  if (earlier.length === 0) return [];
  const threads = await listThreads(github).catch((error: Error) => {
    warn(`The threads cannot be read, so resolved findings are counted again. ${error.message}`);
  });
  return earlier.map((each) => ({ ...each, thread: threads?.get(each.comment.nodeId) }));
}

async function resolveFixed({ github }: Job, fixed: Earlier[]): Promise<void> {
  let left = fixed.length;
  for (const { thread } of fixed) {
    if (
      !thread?.canResolve ||
      !(await resolveThread(github, thread).then(
        () => true,
        () => false,
      ))
    )
      break;
    left--;
  }
  if (left > 0)
    say(`${count(left, "thread")} on mended code left open. Resolving needs contents: write.`);
}
