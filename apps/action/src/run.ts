import { setSecret } from "@actions/core";
import type { Environment } from "@codelens/tools";
import { connectGitHub } from "./github/client.js";
import { getPull, mayWrite } from "./github/pull-request.js";
import { answerQuestion } from "./jobs/ask.js";
import { reviewPull } from "./jobs/review.js";
import { readEvent } from "./pull-request/event.js";
import { readInputs } from "./runner/inputs.js";
import { reportSkip } from "./runner/output.js";

/** Decides what the event calls for, and does it. */
export async function run(env: Environment): Promise<void> {
  const inputs = readInputs(env);
  for (const secret of [inputs.token, inputs.apiKey, inputs.server.key])
    if (secret) setSecret(secret);
  const event = readEvent(env);
  if (event.kind === "none") return reportSkip(event.why);
  const github = connectGitHub(env, inputs, event.number);

  if (event.kind === "pull") {
    const { pull } = event;
    const label = pull.labels.find(
      ({ name }) => name.toLowerCase() === inputs.skipLabel.toLowerCase(),
    );
    if (label) return reportSkip(`the pull request has the label ${label.name}`);
    if (pull.draft && !inputs.reviewDrafts) return reportSkip("the pull request is a draft");
    return reviewPull({ env, inputs, github, pull });
  }

  if (!(await mayWrite(github, event.author)))
    return reportSkip("commands are for people with write access");
  const job = { env, inputs, github, pull: await getPull(github) };
  if (event.command === "ask") return answerQuestion(job, event.commentId, event.text);
  return reviewPull(
    job,
    event.command === "dismiss"
      ? (event.text.toLowerCase().match(/\b[0-9a-f]{8,16}\b/g) ?? [])
      : [],
  );
}
