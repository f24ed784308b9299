import { count } from "@codelens/findings";
import * as z from "zod";
import { briefHit, briefOmitted, briefTarget, briefUses } from "./briefs.js";
import { graphTool } from "./graph-tool.js";
import { upTo } from "./inputs.js";
import {
  andMore,
  describeFormerCaller,
  describeTarget,
  neighbourList,
  useBlocks,
} from "./views.js";

export const diff = graphTool({
  name: "cl_diff",
  description:
    "See what your edits can affect. It compares the disk with a commit, and gives the changed symbols with their callers, tests and documents. For removed code it gives the former callers, and whether each use still stands.",
  input: {
    base: z.string().max(1000).default("HEAD"),
    depth: upTo(3, 2),
    limit: upTo(100, 20).describe("For each list."),
    maxFiles: upTo(200, 50),
    maxTargets: upTo(50, 20),
  },
  command: { name: "diff", arguments: [] },
  ask: (index, input, wait) => index.diff({ ...input, withUses: true }, wait),
  // What may break comes first, since a long reply has several pages.
  brief({ uses = [], indirectCallers = [], callers, files, gaps, omitted, ...result }) {
    const { indexId, targets, removed, formerCallers, ...lists } = result;
    const { affectedTests, dependencies, documents, fileFallback, ...facts } = lists;
    return {
      indexId,
      targets: targets.map(briefTarget),
      removed: removed.map(briefTarget),
      formerCallers,
      callers: [...briefUses(uses, true), ...indirectCallers.map(briefHit)],
      affectedTests: affectedTests.map(briefHit),
      gaps,
      dependencies: dependencies.map(briefHit),
      documents: documents.map(briefHit),
      fileFallback: fileFallback.map(briefHit),
      files,
      ...facts,
      omitted: briefOmitted(
        omitted,
        Object.keys(omitted).filter((list) => list !== "callers"),
      ),
    };
  },
  limits: ["limit", "maxFiles", "maxTargets"],
  view: ({ base, files, targets, removed, formerCallers, gaps, omitted, ...lists }) => [
    { heading: `${count(files.length + (omitted.files ?? 0), "file")} changed since ${base}` },
    {
      title: "Changed",
      list: [
        ...targets.map(describeTarget),
        ...(omitted.targets || omitted.files ? ["and more"] : []),
      ],
    },
    {
      title: "Removed",
      list: [...removed.map(describeTarget), ...(omitted.removed ? ["and more"] : [])],
    },
    {
      title: "Used the removed code",
      list: [
        ...formerCallers.map((caller) => describeFormerCaller(caller, removed)),
        ...andMore(omitted.formerCallers),
      ],
    },
    ...useBlocks(
      lists.uses ?? [],
      targets.map(({ symbol }) => symbol),
      omitted.uses,
    ),
    neighbourList("Used indirectly by", lists.indirectCallers, omitted.indirectCallers),
    neighbourList("Tests", lists.affectedTests, omitted.affectedTests),
    neighbourList("Documents", lists.documents, omitted.documents),
    neighbourList("Files that use the changed files", lists.fileFallback, omitted.fileFallback),
    {
      title: "Not followed in full",
      list: gaps.map(({ path, reason }) => `\`${path}\`: ${reason.replaceAll("-", " ")}`),
    },
  ],
});
