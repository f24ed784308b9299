import { posix, win32 } from "node:path";
import { z } from "zod";
import { readJsonFile } from "../io/files.js";

export const SUITE_OF = {
  locate: "retrieval",
  history: "retrieval",
  callers: "graph",
  tests: "graph",
} as const;

export type TaskType = keyof typeof SUITE_OF;

export const TASK_TYPES = Object.keys(SUITE_OF) as TaskType[];
export const MAX_QUERY_LENGTH = 1000;

export type Task = z.output<typeof task> & { contributesToThresholds: boolean };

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

const TRUSTED_CONFIDENCE = 0.9;

const path = z
  .string()
  .transform((raw) => posix.normalize(raw.replaceAll("\\", "/")))
  .refine(
    (each) => !win32.isAbsolute(each) && !/^\.\.?(\/|$)/.test(each),
    "Give a file's path from the repository's root",
  );

const task = z
  .object({
    id: z.string().regex(/^[A-Za-z0-9._:-]+$/, "Use only letters, digits and . _ : -"),
    suite: z.enum(["retrieval", "graph"]),
    type: z.enum(TASK_TYPES),
    query: z.string().trim().min(1).max(MAX_QUERY_LENGTH),
    expectedPaths: z
      .array(path)
      .min(1)
      .max(1000)
      .transform((paths) => [...new Set(paths)]),
    targetPath: path.optional(),
    confidence: z.number().min(0).max(1).default(1),
    origin: z.string().optional(),
    contributesToThresholds: z.boolean().optional(),
  })
  .superRefine(({ suite, type, targetPath }, context) => {
    const refuse = (field: string, message: string) =>
      context.addIssue({ code: "custom", path: [field], message });
    if (SUITE_OF[type] !== suite) refuse("suite", `A ${type} task is in suite "${SUITE_OF[type]}"`);
    else if (suite === "graph" && !targetPath)
      refuse("targetPath", "A graph task needs the file that it asks about");
  });

const taskSetSchema = z
  .object({
    version: z.literal(1),
    independentGroundTruth: z.boolean(),
    source: z.string().optional(),
    tasks: z.array(task).min(1).max(10_000),
  })
  .superRefine(({ independentGroundTruth, tasks }, context) => {
    const ids = new Set<string>();
    for (const [place, { id, suite, contributesToThresholds }] of tasks.entries()) {
      const refuse = (field: string, message: string) =>
        context.addIssue({ code: "custom", path: ["tasks", place, field], message });
      if (ids.has(id)) refuse("id", `An earlier task has the id ${id}; each must be unique`);
      ids.add(id);
      if (suite === "graph" && contributesToThresholds && !independentGroundTruth)
        refuse("contributesToThresholds", "A graph task counts only with independentGroundTruth");
    }
  })
  .transform(
    (set): TaskSet => ({
      ...set,
      tasks: set.tasks.map((each) => ({
        ...each,
        contributesToThresholds:
          each.contributesToThresholds ??
          (set.independentGroundTruth && each.confidence >= TRUSTED_CONFIDENCE),
      })),
    }),
  );

export function readTaskFile(path: string): Promise<TaskSet> {
  return readJsonFile(path, taskSetSchema, {
    noun: "task file",
    hint: "The tasks.json of any run shows the form.",
  });
}
