export const SUITE_OF = {
  locate: "retrieval",
  history: "retrieval",
  callers: "graph",
  tests: "graph",
} as const;

export type TaskType = keyof typeof SUITE_OF;

export const TASK_TYPES = Object.keys(SUITE_OF) as TaskType[];
export const MAX_QUERY_LENGTH = 1000;

export interface Task {
  id: string;
  suite: "retrieval" | "graph";
  type: TaskType;
  query: string;
  expectedPaths: string[];
  targetPath?: string;
  confidence: number;
  origin?: string;
  contributesToThresholds: boolean;
}

/** What a generator says of a task. The rest follows from its type. */
export type Draft = Pick<Task, "query" | "expectedPaths" | "targetPath" | "origin">;

export interface TaskSet {
  version: 1;
  independentGroundTruth: boolean;
  source?: string;
  tasks: Task[];
}

export const pathsOf = ({ expectedPaths, targetPath }: Task): string[] =>
  targetPath ? [targetPath, ...expectedPaths] : expectedPaths;
