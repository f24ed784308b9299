import type { EvalContext } from "../io/context.js";
import type { TaskType } from "./task.js";

export interface EvaluationOptions {
  /** How many tasks. Absent: the default number, or all those of `tasksFile`. */
  tasks?: number;
  tasksFile?: string;
  taskTypes: TaskType[];
  suites: ("retrieval" | "graph" | "freshness")[];
  seed: number;
  repeats: number;
  /** K: how many files of an answer are scored. */
  limit: number;
  scales: (number | "all")[];
  /** The folder for the three files that a run writes. */
  output?: string;
  thresholds: Record<"minRecall" | "minMrr" | "minSuccess" | "minGraphPrecision", number>;
}

/** What every part of one evaluation shares. */
export interface Run extends EvalContext {
  options: EvaluationOptions;
  root: string;
  /** A temporary folder, removed when the run ends. */
  scratch: string;
  skipped: { name: string; reason: string }[];
  warnings: string[];
}
