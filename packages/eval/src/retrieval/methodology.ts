import { RESAMPLES } from "../statistics/sampling.js";
import { MAX_COPIED_FILES } from "./freshness.js";
import { MAX_CHANGED_FILES, RECENT_COMMITS } from "./history-tasks.js";
import type { EvaluationOptions } from "./options.js";
import type { Results } from "./results.js";
import type { TaskSet } from "./task.js";

const GENERATED = {
  locate:
    "The words of an exported name that only one file defines; that file is expected. The names come from the index that is being measured.",
  history: `A commit's subject; the files that it changed and that are still indexed are expected. A seeded sample of the last ${RECENT_COMMITS} commits (more for many tasks), without merges, reverts, releases, dependency bumps, commits of more than ${MAX_CHANGED_FILES} files and subjects of fewer than two telling words. The search runs on today's files, which already hold the change.`,
  "callers, tests":
    "A function that only one file defines; the other source files, or test files, in which its name comes before a bracket are expected. Comments and strings make these labels noisy, so they never count toward a threshold.",
};

export function methodologyOf(
  { independentGroundTruth, source }: TaskSet,
  { limit, seed, tasksFile }: EvaluationOptions,
): Results["methodology"] {
  return {
    groundTruth: independentGroundTruth ? "independent" : "self-evaluation",
    source,
    notes: {
      ...(tasksFile === undefined && GENERATED),
      full: "Search as it ships: text, names, paths and the graph. The only retrieval arm that thresholds apply to.",
      lexical: "The same with no weight for the graph.",
      fts: "Full-text search alone.",
      rg: "One case-insensitive, fixed-string ripgrep search of the same files for the query's words, less filler, numbers and words of one or two letters. Files rank by how many of the words their path holds. Its time includes starting the program.",
      "rg-ranked":
        "The same search, with files ranked by distinct words matched and then by matches. It is the stronger baseline.",
      graph:
        "Direct callers, and tests within two steps, of the symbol that the query names in the target file, or else of the whole file.",
      scoring: `The first ${limit} distinct files count. Success: any is expected. Recall: the share of the expected files that are among them. MRR: 1 over the place of the first expected one. Precision: the share of them that are expected.`,
      intervals: `95% percentile bootstrap over tasks, with ${RESAMPLES} resamples and seed ${seed}.`,
      scales:
        "Each tier holds the files that the tasks name, then manifests, then others in one seeded order, and is indexed from nothing.",
      freshness: `Each change is made to a temporary copy of up to ${MAX_COPIED_FILES} files, and the next query must show it.`,
    },
  };
}
