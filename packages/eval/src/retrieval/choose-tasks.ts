import { count, listSome } from "@codelens/findings";
import { InputError } from "@codelens/git";
import type { Corpus } from "./corpus.js";
import { generateTasks } from "./generate-tasks.js";
import type { Run } from "./options.js";
import { pathsOf, SUITE_OF, TASK_TYPES, type TaskSet } from "./task.js";

/** The tasks of the suites and types asked for: those of the task file, or else new ones. */
export async function chooseTasks(
  run: Run,
  corpus: Corpus,
  { fromFile, hasHistory }: { fromFile?: TaskSet; hasHistory: boolean },
): Promise<TaskSet> {
  const { suites, taskTypes, tasks: most } = run.options;
  const types = TASK_TYPES.filter(
    (type) => taskTypes.includes(type) && suites.includes(SUITE_OF[type]),
  );
  if (!fromFile && !hasHistory && types.includes("history"))
    run.skipped.push({ name: "history tasks", reason: "There are no commits to read." });
  const set = fromFile
    ? {
        ...fromFile,
        tasks: fromFile.tasks.filter(({ type }) => types.includes(type)).slice(0, most),
      }
    : await generateTasks(
        run,
        corpus,
        types.filter((type) => hasHistory || type !== "history"),
      );

  const asked = suites.filter((suite) => suite !== "freshness");
  if (asked.length > 0 && set.tasks.length === 0) {
    const origin = fromFile ? "The task file has" : "The repository's code and commits give";
    throw new InputError(
      "usage",
      `${origin} no task of the suites and types asked for. Widen --suite or --task-types, or name other tasks with --tasks-file.`,
    );
  }
  for (const name of asked) {
    if (!set.tasks.some(({ suite }) => suite === name))
      run.skipped.push({ name, reason: "No task is of this suite." });
  }
  const indexed = new Set(corpus.files);
  const missing = [...new Set(set.tasks.flatMap(pathsOf))].filter((path) => !indexed.has(path));
  if (missing.length > 0) {
    run.warnings.push(
      `The tasks name ${count(missing.length, "path")} that the index lacks, scored as missed: ${listSome(missing)}.`,
    );
  }
  if (set.tasks.length > 0 && !set.tasks.some((task) => task.contributesToThresholds))
    run.warnings.push("No task counts toward the thresholds, so no score can miss them.");
  return set;
}
