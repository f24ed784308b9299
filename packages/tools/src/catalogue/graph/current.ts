import { graphTool } from "./graph-tool.js";
import { describeTime, factList } from "./views.js";

export const current = graphTool({
  name: "cl_current",
  description: "Show the repository, its branch and the state of its index. It builds nothing.",
  input: {},
  command: { name: "current", arguments: [] },
  ask: (index) => index.current(),
  view: ({ repo, branch, headSha, status, dirtyFiles, lastIndexedAt }) => [
    factList({
      Root: repo,
      Branch: branch,
      Commit: headSha,
      "Uncommitted files": dirtyFiles,
      Index: status,
      "Last changed": describeTime(lastIndexedAt),
    }),
  ],
});
