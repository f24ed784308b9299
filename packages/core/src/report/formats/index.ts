import type { Report } from "../report.js";
import { toGitlab } from "./gitlab.js";
import { toJson } from "./json.js";
import { toMarkdown } from "./markdown.js";
import { toRdjson } from "./rdjson.js";
import { toSarif } from "./sarif.js";

/** Each format is a pure function of the report, and says so when the review is incomplete. */
export const formats = {
  markdown: toMarkdown,
  json: toJson,
  sarif: toSarif,
  rdjson: toRdjson,
  gitlab: toGitlab,
} as const satisfies Record<string, (report: Report) => string>;
export * as markdown from "./markdown-text.js";
