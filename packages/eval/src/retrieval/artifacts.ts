import { mkdtemp } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { InputError } from "@codelens/git";
import { homeFromEnvironment } from "@codelens/tools/settings";
import { realLocation, replaceFile } from "@codelens/tools/workspace";
import { prepareFolder } from "../io/output-folder.js";
import type { Run } from "./options.js";
import { toReport } from "./report.js";
import type { Results } from "./results.js";
import type { TaskSet } from "./task.js";

type Place = Pick<Run, "root" | "env" | "options">;

/** Finds a bad output folder before the work is done. Reports in the repository would be searched next time. */
export async function prepareOutput({ root, env, options }: Place): Promise<string> {
  const folder = resolve(options.output ?? join(homeFromEnvironment(env), "evals"));
  for (const name of options.output ? ["results.json", "report.md"] : []) {
    if (await isTasksFile(join(folder, name), options))
      throw new InputError(
        "usage",
        `--output would replace --tasks-file with ${name}. Name another folder.`,
      );
  }
  return prepareFolder(folder, [root]);
}

async function isTasksFile(path: string, { tasksFile }: { tasksFile?: string }) {
  const real = tasksFile && (await realLocation(resolve(tasksFile)));
  return Boolean(real) && real === (await realLocation(path));
}

/** Without `output`, each run gets a folder of its own below `folder`. */
export async function writeArtifacts(
  folder: string,
  measured: Omit<Results, "artifacts">,
  set: TaskSet,
): Promise<Results> {
  const name = `${basename(measured.repository.root)}-${measured.startedAt.replace(/[-:]|\..*/g, "")}-`;
  const directory = measured.options.output ? folder : await mkdtemp(join(folder, name));
  const artifacts = {
    directory,
    report: join(directory, "report.md"),
    tasks: join(directory, "tasks.json"),
    results: join(directory, "results.json"),
  };
  const results = { ...measured, artifacts };
  // The run may have taken only some of the tasks in that file.
  if (!(await isTasksFile(artifacts.tasks, measured.options)))
    await replaceFile(artifacts.tasks, `${JSON.stringify(set, null, 2)}\n`);
  await replaceFile(artifacts.results, `${JSON.stringify(results, null, 2)}\n`);
  await replaceFile(artifacts.report, toReport(results, set.tasks));
  return results;
}
