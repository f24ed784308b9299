import { searchWeb } from "@codelens/core/questions";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { forQuestion } from "../../calls/models.js";
import { defineTool } from "../../calls/tool.js";

export const webSearch = defineTool({
  name: "web_search",
  toolset: "review",
  description:
    "Answer from Google Search, with citations. Pick it for current facts about a library, an API or an advisory.",
  input: z.strictObject({
    query: z.string().min(1).max(1000),
    topic: z.string().min(2).max(100).optional(),
    responseStyle: z.enum(["concise", "detailed", "bullets", "code_focused"]).default("concise"),
    maxChars: z.int().min(1).max(50_000).default(50_000),
  }),
  result: z.object({ text: z.string(), groundingMetadata: z.looseObject({}) }),
  replies: envelope("E_WEB_SEARCH"),
  work: "model",
  command: { name: "web-search", arguments: ["query"] },

  run: (input, call) => searchWeb(input, forQuestion(call)),
  view: ({ text }) => [{ markdown: text }],
});
