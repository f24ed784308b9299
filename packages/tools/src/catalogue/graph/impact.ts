import { count } from "@codelens/findings";
import type { Target } from "@codelens/graph/indexed";
import * as z from "zod";
import { briefHit, briefOmitted, briefTarget, briefUses } from "./briefs.js";
import { graphTool } from "./graph-tool.js";
import { filePath, mermaid } from "./inputs.js";
import { andMore, describeTarget, neighbourList, useBlocks } from "./views.js";

const WIDE_LISTS = ["indirectCallers", "callees", "affectedFiles", "otherTests", "documents"];

/** A candidate's symbol, or its file where another has that symbol too. */
const namesOf = (candidates: Target[]) =>
  candidates.map(({ path, symbol }) =>
    candidates.filter((each) => each.symbol === symbol).length > 1 ? path : symbol,
  );

/** Keeps a short or empty `affectedTests` from being taken for all the tests. */
function noteOnTests(listed: number, unlisted: number, depth: number): string | undefined {
  if (unlisted > 0)
    return `${count(unlisted, "file")} may test it indirectly. For the list, add depth: ${depth}.`;
  return listed === 0 ? `None found within ${count(depth, "resolved call")}.` : undefined;
}

export const impact = graphTool({
  name: "cl_impact",
  description:
    "See who uses a symbol or a file, with each line of code. Ask before you change or remove it. Unlike grep, it leaves out namesakes and comments. A use with `match` is likely, not resolved. An ambiguous name gives candidates, and their uses.",
  input: {
    symbol: z.string().max(4096).optional().describe("name, Scope.name or path#Scope.name."),
    path: filePath.optional(),
    depth: z
      .int()
      .min(1)
      .max(3)
      .optional()
      .describe("Add callees, documents and indirect callers, to this depth."),
    includeTests: z.boolean().default(true),
    limit: z
      .int()
      .min(1)
      .max(200)
      .optional()
      .describe("For each list. Default: all uses, 10 of the others."),
    mermaid,
  },
  command: { name: "impact", arguments: ["symbol?"] },
  async ask(index, input, wait) {
    const result = await index.impact({ ...input, withUses: true }, wait);
    const { impactToMermaid } = await import("@codelens/graph/indexed");
    return { ...result, mermaid: input.mermaid ? impactToMermaid(result) : undefined };
  },
  brief(result, { depth, includeTests }, isRemainder) {
    const { indexId, target, candidates, uses = [], overrides = [], freshness } = result;
    const [tests, product] = [true, false].map((inTests) =>
      briefUses(
        uses.filter(({ isTest }) => isTest === inTests),
        !target,
      ),
    ) as [ReturnType<typeof briefUses>, ReturnType<typeof briefUses>];
    const isWide = depth !== undefined && target !== undefined;
    const omitted = briefOmitted(result.omitted ?? {}, [
      "candidates",
      "uses",
      "testUses",
      ...(isWide ? WIDE_LISTS : []),
    ]);
    const { otherTests = [] } = result;
    const affectedTests = [...tests, ...(isWide ? otherTests.map(briefHit) : [])];
    const unlisted = isWide ? 0 : otherTests.length + (result.omitted?.otherTests ?? 0);
    return {
      indexId,
      target: target && briefTarget(target),
      candidates: candidates?.map(briefTarget),
      callers: [...product, ...(isWide ? (result.indirectCallers ?? []).map(briefHit) : [])],
      overrides: overrides.length > 0 ? overrides.map(briefTarget) : undefined,
      affectedTests,
      testsNote:
        target && includeTests && !isRemainder
          ? noteOnTests(affectedTests.length, unlisted, result.depth)
          : undefined,
      ...(isWide && {
        callees: result.callees.map(briefHit),
        affectedFiles: result.affectedFiles.map(briefHit),
        documents: result.documents?.map(briefHit),
        summary: result.summary,
        depth,
      }),
      confidenceNote: target && uses.length > 0 ? undefined : result.confidenceNote,
      mermaid: result.mermaid,
      ...(Object.keys(omitted).length > 0 && { truncated: true, omitted }),
      freshness,
      pendingFiles: result.pendingFiles,
    };
  },
  limits: ["limit"],
  filesRead: ({ uses = [] }) => uses.map(({ path }) => path),
  view({ target, candidates = [], uses = [], omitted = {}, mermaid: diagram, ...result }) {
    const moreUses = (omitted.uses ?? 0) + (omitted.testUses ?? 0);
    if (!target)
      return [
        { text: result.confidenceNote },
        {
          list: [
            ...candidates.map(({ id, kind, lines }) => `\`${id}\`, ${kind}, lines ${lines}`),
            ...andMore(omitted.candidates),
          ],
        },
        ...useBlocks(uses, namesOf(candidates), moreUses),
      ];
    return [
      { text: describeTarget(target), ...(target.signature && { quote: target.signature }) },
      ...(uses.length > 0
        ? useBlocks(uses, [], moreUses)
        : [{ text: `No use of it was found. ${result.confidenceNote}` }]),
      { title: "Overridden by", list: (result.overrides ?? []).map(describeTarget) },
      neighbourList("Used indirectly by", result.indirectCallers, omitted.indirectCallers),
      neighbourList("Depends on", result.callees, omitted.callees),
      neighbourList("Other tests", result.otherTests, omitted.otherTests),
      neighbourList("Documents", result.documents, omitted.documents),
      ...(diagram ? [{ code: diagram, language: "mermaid" }] : []),
    ];
  },
});
