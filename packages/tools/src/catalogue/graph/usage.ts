import { count } from "@codelens/findings";
import * as z from "zod";
import { defineTool } from "../../calls/tool.js";
import { continued, roomOf } from "./continuation.js";
import { bareJson } from "./graph-tool.js";
import { cursor } from "./inputs.js";
import { describeBytes } from "./views.js";

const input = z.strictObject({ cursor });

const describe = (name: string, sums: Record<"calls" | "bytes_served" | "bytes_saved", number>) =>
  `${name}: ${count(sums.calls, "call")}, ${describeBytes(sums.bytes_served)} served, about ${describeBytes(sums.bytes_saved)} saved`;

const run = async (home: string) => (await import("@codelens/graph/indexed")).readUsage(home);

const linesOf = ({ perTool, totals }: Awaited<ReturnType<typeof run>>) => [
  describe("All tools", totals),
  ...perTool.map((each) => describe(each.tool, each)),
];

/** It is about all repositories, so it needs no workspace. */
export const usage = defineTool({
  name: "cl_usage",
  toolset: "graph",
  description:
    "Show how often each graph tool was called. Bytes saved are the sizes of the files answered from, less the answers.",
  input,
  replies: bareJson,
  work: "quick",
  async run(args, call) {
    const reply = await run(call.session.runtime.home);
    const question = { tool: "cl_usage", args, room: roomOf(call), reply, omitted: {} };
    return (await continued({ ...question, rest: async () => reply }, args.cursor)) as typeof reply;
  },
  command: { name: "usage", arguments: [], piped: linesOf },
  view: (result) => [{ list: linesOf(result) }],
});
