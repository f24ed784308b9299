import { readFileSync } from "node:fs";
import { InputError } from "@codelens/git";
import type { Environment } from "@codelens/tools";
import * as z from "zod";
import { type Pull, pullSchema } from "../github/pull-request.js";

type Event =
  | { kind: "none"; why: string }
  | { kind: "pull"; number: number; pull: Pull }
  | {
      kind: "command";
      number: number;
      command: string;
      text: string;
      author: string;
      commentId: number;
    };

const payloadSchema = z.object({
  action: z.string().optional(),
  pull_request: pullSchema.optional(),
  issue: z.object({ number: z.int(), pull_request: z.unknown().optional() }).optional(),
  comment: z
    .object({
      id: z.number(),
      body: z.string(),
      user: z.object({ login: z.string(), type: z.string().optional() }),
    })
    .optional(),
});

const COMMAND = /^\/codelens\s+(review|ask|dismiss)\b(.*)$/is;

export function readEvent({
  GITHUB_EVENT_NAME: name,
  GITHUB_EVENT_PATH: path,
}: Environment): Event {
  if (name === "merge_group")
    return { kind: "none", why: "a merge queue's changes were reviewed as pull requests" };
  if (!path || !["pull_request", "pull_request_target", "issue_comment"].includes(name ?? "")) {
    throw InputError.usage(
      `The action runs on pull_request and issue_comment, not on ${name ?? "no event"}. Elsewhere, use codelens review.`,
    );
  }
  const { data } = payloadSchema.safeParse(JSON.parse(readFileSync(path, "utf8")));
  const { action, pull_request: pull, issue, comment } = data ?? {};
  if (pull) return { kind: "pull", number: pull.number, pull };
  if (!issue || !comment)
    throw InputError.usage(`The ${name} event does not describe a pull request.`);

  const [, command, text = ""] = COMMAND.exec(comment.body.trim()) ?? [];
  // An old comment may be edited by someone other than its author.
  if (!command || !issue.pull_request || action !== "created" || comment.user.type === "Bot") {
    return {
      kind: "none",
      why: "the comment is not a person's new /codelens command on a pull request",
    };
  }
  const { id: commentId, user } = comment;
  return {
    kind: "command",
    number: issue.number,
    command: command.toLowerCase(),
    text: text.trim(),
    author: user.login,
    commentId,
  };
}
