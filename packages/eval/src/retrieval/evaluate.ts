import { mkdtemp } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { redactWholeFile } from "@codelens/core/secrets";
import { count } from "@codelens/findings";
import { InputError } from "@codelens/git";
import { withScratchFolder } from "@codelens/git/files";
import { findRepositoryRoot, listWorktree } from "@codelens/git/repository";
import { openIndex } from "@codelens/graph/indexed";
import { findPrograms } from "@codelens/tools/programs";
import { homeFromEnvironment } from "@codelens/tools/settings";
import { realLocation, replaceFile } from "@codelens/tools/workspace";
import type { EvalContext } from "../io/context.js";
import { prepareFolder, saveJson } from "../io/files.js";
import { shuffled } from "../statistics/sampling.js";
import { type Corpus, withCorpus } from "./corpus.js";
import { checkFreshness } from "./freshness.js";
import { chooseTasks } from "./generate-tasks.js";
import { measureCorpus } from "./measure.js";
import { methodologyOf } from "./methodology.js";
import type { EvaluationOptions, Run } from "./options.js";
import { toReport } from "./report.js";
import { type Results, type ScaleResult, thresholdFailures } from "./results.js";
import { pathsOf, readTaskFile, type Task, type TaskSet } from "./task.js";

/** Measures search, the graph and freshness on a repository, and writes the report. */
export async function evaluateRepository(
  folder: string,
  options: EvaluationOptions,
  context: EvalContext,
): Promise<Results> {
  return withScratchFolder(async (scratch) => {
    const { root, close } = openIndex(folder, { home: scratch, redact: redactWholeFile });
    await close();
    return evaluate({ ...context, options, root, scratch, skipped: [], warnings: [] });
  });
}

async function evaluate(run: Run): Promise<Results> {
  const { root, options, signal } = run;
  const started = new Date();
  const fromFile =
    options.tasksFile === undefined ? undefined : await readTaskFile(options.tasksFile);
  const output = await prepareOutput(run);
  const git = findRepositoryRoot(root) === root ? await listWorktree(root, signal) : undefined;

  const { files, set, scales } = await withCorpus(run, undefined, async (whole) => {
    if (whole.files.length === 0)
      throw InputError.usage(`${root} has no files to index. Name a project's folder.`);
    const set = await chooseTasks(run, whole, { fromFile, hasHistory: git?.head !== undefined });
    return { files: whole.files, set, scales: await measureTiers(run, whole, set.tasks) };
  });
  const freshness = options.suites.includes("freshness") ? await checkFreshness(run, files) : null;

  const failures = thresholdFailures({ scales, freshness }, options.thresholds);
  const completed = new Date();
  const measured = {
    version: 2 as const,
    methodology: methodologyOf(set, options),
    repository: { root, branch: git?.branch ?? null, head: git?.head ?? null, files: files.length },
    options: { ...options, tasks: set.tasks.length },
    startedAt: started.toISOString(),
    completedAt: completed.toISOString(),
    durationMs: completed.getTime() - started.getTime(),
    pass: failures.length === 0,
    thresholdFailures: failures,
    skipped: run.skipped,
    warnings: [...new Set(run.warnings)],
    scales,
    freshness,
  };
  return writeArtifacts(output, measured, set);
}

async function measureTiers(run: Run, whole: Corpus, tasks: Task[]): Promise<ScaleResult[]> {
  if (tasks.length === 0) return [];
  const [ripgrep] = findPrograms("rg", run.env);
  if (!ripgrep && tasks.some(({ suite }) => suite === "retrieval"))
    run.skipped.push({ name: "rg", reason: "ripgrep is not installed, or is not on PATH." });
  const measure = (corpus: Corpus) => measureCorpus(run, corpus, tasks, ripgrep);
  const scales = [];
  for (const { scale, files } of planTiers(run, whole.files, tasks)) {
    const measured = scale === "all" ? measure(whole) : withCorpus(run, new Set(files), measure);
    scales.push({ scale, ...(await measured) });
  }
  return scales;
}

interface Tier {
  scale: number | "all";
  files: string[];
}

/** Imports resolve through these, so a tier without them would have a poorer graph. */
const MANIFEST = /(^|\/)(package\.json|[jt]sconfig[^/]*\.json|go\.mod|Cargo\.toml|composer\.json)$/;

/** Each tier is the start of one order of the files, so it holds every smaller tier. */
function planTiers({ options, warnings }: Run, files: string[], tasks: Task[]): Tier[] {
  const named = new Set(tasks.flatMap(pathsOf));
  const needed = files.filter((path) => named.has(path)).length;
  const priority = (path: string) => (named.has(path) ? 2 : Number(MANIFEST.test(path)));
  const order = shuffled(files, options.seed, String).sort((a, b) => priority(b) - priority(a));
  const sizes = options.scales.map((scale) => {
    if (scale === "all") return files.length;
    if (scale < needed)
      warnings.push(
        `Scale ${scale} grew to hold the ${count(needed, "file")} that the tasks name.`,
      );
    return Math.min(files.length, Math.max(scale, needed));
  });
  return [...new Set(sizes)]
    .sort((a, b) => a - b)
    .map((size) => ({ scale: size === files.length ? "all" : size, files: order.slice(0, size) }));
}

/** Finds a bad output folder before the work is done. Reports in the repository would be searched next time. */
async function prepareOutput({ root, env, options }: Run): Promise<string> {
  const folder = resolve(options.output ?? join(homeFromEnvironment(env), "evals"));
  for (const name of options.output ? ["results.json", "report.md"] : []) {
    if (await isTasksFile(join(folder, name), options))
      throw InputError.usage(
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
async function writeArtifacts(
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
  if (!(await isTasksFile(artifacts.tasks, measured.options))) await saveJson(artifacts.tasks, set);
  await saveJson(artifacts.results, results);
  await replaceFile(artifacts.report, toReport(results, set.tasks));
  return results;
}
