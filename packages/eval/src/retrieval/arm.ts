import type { Task } from "./task.js";

/** One way to answer a task: distinct files, the best first. */
export type Arm = (task: Task) => Promise<string[]>;
