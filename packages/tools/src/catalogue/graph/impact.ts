import * as z from "zod";
import { graphTool } from "./graph-tool.js";
import { filePath, mermaid, upTo } from "./inputs.js";
import { describeTarget, neighbourList } from "./views.js";

export const impact = graphTool({
  name: "cl_impact",
  description:
    "See who calls a symbol or uses a file, what it calls, and what tests it. Ask before you change or remove it. An ambiguous name gives candidates.",
  input: {
    symbol: z.string().max(4096).optional().describe("name, Scope.name or path#Scope.name."),
    path: filePath.optional(),
    depth: upTo(3, 2),
    includeTests: z.boolean().default(true),
    limit: z
      .int()
      .min(1)
      .max(200)
      .optional()
      .describe("For each list. Default: 20 callers, 10 of the others."),
    mermaid,
  },
  command: { name: "impact", arguments: ["symbol?"] },
  async ask(index, input, wait) {
    const result = await index.impact(input, wait);
    const { impactToMermaid } = await import("@codelens/graph/indexed");
    return { ...result, mermaid: input.mermaid ? impactToMermaid(result) : undefined };
  },
  view({ target, candidates = [], omitted = {}, confidenceNote, mermaid: diagram, ...lists }) {
    if (!target)
      return [
        { text: confidenceNote },
        { list: candidates.map(({ id, kind, lines }) => `\`${id}\`, ${kind}, lines ${lines}`) },
      ];
    const tests = new Set(
      lists.affectedTests.map(({ path }) => path).filter((path) => path !== target.path),
    );
    return [
      { text: describeTarget(target), ...(target.signature && { quote: target.signature }) },
      lists.callers.length > 0
        ? neighbourList(
            "Used by",
            lists.callers.filter(({ path }) => !tests.has(path)),
            omitted.callers,
          )
        : { text: "No use of it was found." },
      neighbourList("Uses", lists.callees, omitted.callees),
      neighbourList("Tests", lists.affectedTests, omitted.affectedTests),
      neighbourList("Documents", lists.documents, omitted.documents),
      ...(diagram ? [{ code: diagram, language: "mermaid" }] : []),
      { text: confidenceNote },
    ];
  },
});
