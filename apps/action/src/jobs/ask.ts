import { ModelError } from "@codelens/core";
import { markdown } from "@codelens/core/formats";
import { answerAboutChange, diffSubject } from "@codelens/core/questions";
import { clip } from "@codelens/findings";
import { captureChange, InputError } from "@codelens/git";
import { loadRepositorySettings } from "@codelens/tools/review";
import { answerMarker } from "../comments/markers.js";
import { isRefusal } from "../github/client.js";
import { ownComments } from "../github/own-comments.js";
import { backgroundOf, fetchPull, type Job, modelFor } from "../pull-request/job.js";
import { recordText, say, warn } from "../runner/output.js";

/** About the default token cap of a review. */
const MAX_CONTEXT_CHARS = 1_750_000;
const MAX_QUESTION_CHARS = 10_000;
const FAILED = "<sub>CodeLens could not answer.</sub>";

/** Answers `/codelens ask` in one comment. A failure is told there too, where the person is waiting. */
export async function answerQuestion(job: Job, commentId: number, question: string): Promise<void> {
  const marker = answerMarker(commentId);
  const comments = await ownComments(job.github, job.inputs.commentAuthor);
  const earlier = await comments.find(marker);
  if (earlier && !earlier.body.endsWith(FAILED)) return say("This question has been answered.");

  let failure: Error | undefined;
  const text = await askModel(job, question).then(
    (answer) =>
      `${answerText(answer)}\n\n<sub>CodeLens, from the change at ${job.pull.head.sha.slice(0, 7)}. Not checked against the code.</sub>`,
    (error) => {
      if (!(error instanceof InputError || error instanceof ModelError)) throw error;
      failure = error;
      return `${markdown.prose(error.message)}\n\n${FAILED}`;
    },
  );
  const body = `${marker}\n[In reply to this question](${job.github.webUrl}/pull/${job.pull.number}#issuecomment-${commentId}):\n\n${text}`;
  recordText(text, job.env);
  await (earlier ? comments.update(earlier, body) : comments.create(marker, body)).catch(
    (error) => {
      if (!isRefusal(error)) throw error;
      warn(
        "GitHub refused the comment, so the answer is in the job summary. Posting needs pull-requests: write.",
      );
    },
  );
  if (failure) throw failure;
}

async function askModel(job: Job, question: string): Promise<string> {
  if (!question || question.length > MAX_QUESTION_CHARS) {
    throw InputError.usage(
      `Write a question of up to ${MAX_QUESTION_CHARS} characters after /codelens ask.`,
    );
  }
  const { folder, commit, baseTip } = await fetchPull(job);
  const change = await captureChange(folder, { commit, attributesFrom: "old" });
  const { settings } = await loadRepositorySettings(folder, change, {
    settingsFrom: "base",
    settingsCommit: baseTip,
  });
  const model = modelFor(job, settings);
  if (!model)
    throw InputError.usage("Questions need a model. Set the action's gemini-api-key or model-url.");
  const subject = await diffSubject(change, settings);
  if (subject.context.length > MAX_CONTEXT_CHARS)
    throw InputError.usage("This pull request is too large for one question.");
  return answerAboutChange(
    subject,
    { "The pull request": backgroundOf(job), Question: question },
    { model },
  );
}

const MAX_ANSWER_CHARS = 6000;

/** Keeps a model's paragraphs, lists and code, and makes everything else plain text. */
function answerText(answer: string): string {
  const cut = clip(answer, MAX_ANSWER_CHARS);
  const pieces = cut.replaceAll("\r\n", "\n").split(/^ *```(\w*)\n([\s\S]*?)\n *```$/m);
  return pieces
    .map((piece, position) => {
      if (position % 3 === 1) return "";
      if (position % 3 === 2) return markdown.codeBlock([piece], pieces[position - 1]);
      return piece.trim().split("\n").map(toLine).join("\n");
    })
    .filter(Boolean)
    .join("\n\n");
}

function toLine(line: string): string {
  const [, bullet = "", rest = ""] = /^\s*([-*] |\d+\. )?(?:#+ )?(.*)$/s.exec(line) ?? [];
  return bullet + markdown.prose(rest.replace(/\*\*(\w[^*]*)\*\*/g, "$1"));
}
