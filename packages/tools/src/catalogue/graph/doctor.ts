import { graphTool } from "./graph-tool.js";
import { factList } from "./views.js";

export const doctor = graphTool({
  name: "cl_doctor",
  description: "Check Node, git, SQLite and the index's file.",
  input: {},
  ask: async (index, _input, _wait, { session }) => ({
    ...(await index.doctor()),
    codeVersion: session.runtime.version,
  }),
  incomplete: ({ betterSqlite3, integrityOk }) =>
    betterSqlite3 && integrityOk ? undefined : "partial",
  view: (result) => [
    factList({
      CodeLens: result.codeVersion,
      Node: result.nodeVersion,
      SQLite: result.betterSqlite3 ? "works" : "does not load; run `codelens --check-install`",
      Git: result.gitPresent ? "found" : "not found, so branches share one index; install git",
      Repository: result.inGitRepo ? "yes" : "no, a plain folder",
      Index: result.integrityOk ? "sound" : "not sound",
      "Write-ahead log": result.walMode ? "on" : "off",
    }),
  ],
});
