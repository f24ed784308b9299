import { count } from "@codelens/findings";
import { graphTool } from "./graph-tool.js";
import { skippedFileBlocks } from "./views.js";

/** Clients give up on a call after a minute. */
const LONGEST_WAIT_MS = 45_000;

export const refresh = graphTool({
  name: "cl_refresh",
  description:
    "Build the index, or bring it up to date. Queries do this themselves, so it is rarely needed.",
  input: {},
  command: { name: "index", alias: "refresh", arguments: [] },
  changes: "adds",
  ask: (index, _input, wait) =>
    index.refresh({ ...wait, budgetMs: wait.budgetMs && LONGEST_WAIT_MS }),
  view: (result) => [
    {
      text: `The index${result.branch ? ` of ${result.branch}` : ""} has ${count(result.indexedFiles, "file")}, and is up to date.`,
    },
    ...skippedFileBlocks(result),
  ],
});
