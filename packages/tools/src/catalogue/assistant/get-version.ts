import * as z from "zod";
import { defineTool } from "../../calls/tool.js";
import { CONTEXT_TOKENS, defaultModel } from "./consultation.js";
import { bareReplies } from "./replies.js";

export const getVersion = defineTool({
  name: "get_version",
  toolset: "assistant",
  description:
    "Give the server's version, default model and tools. Pick it to check the set-up; it needs no key.",
  input: z.object({}),
  replies: bareReplies,
  work: "quick",

  async run(_input, call) {
    const { version, tools, usesModelServer } = call.session.runtime;
    const limit = usesModelServer
      ? "the model server's"
      : `${CONTEXT_TOKENS.toLocaleString("en-US")} tokens`;
    return [
      `CodeLens version: ${version}`,
      `Default model: ${defaultModel(call)}`,
      `Context limit: ${limit}`,
      `Runtime: Node ${process.version}`,
      `Started: ${new Date(performance.timeOrigin).toISOString()}`,
      `Tools: ${tools.join(", ")}`,
    ].join("\n");
  },

  view: (text) => [{ list: text.split("\n") }],
});
