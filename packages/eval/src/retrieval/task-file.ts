import { readJsonFile } from "../io/json-file.js";
import type { TaskSet } from "./task.js";
import { taskSetSchema } from "./task-schema.js";

export function readTaskFile(path: string): Promise<TaskSet> {
  return readJsonFile(path, taskSetSchema, {
    noun: "task file",
    hint: "The tasks.json of any run shows the form.",
  });
}
