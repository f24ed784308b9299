import { setImmediate } from "node:timers/promises";
import { count } from "@codelens/findings";
import { type Arm, graphArm, RANKINGS, RIPGREP_ARMS, ripgrepArm, searchArm } from "./arms.js";
import type { Corpus } from "./corpus.js";
import type { Run } from "./options.js";
import {
  type ArmResult,
  metricsOf,
  type Outcome,
  type ScaleResult,
  scoreAnswer,
} from "./results.js";
import { TASK_TYPES, type Task } from "./task.js";

/** Puts every task to every arm of its suite. */
export async function measureCorpus(
  run: Run,
  { index, files, indexMs }: Corpus,
  tasks: Task[],
  ripgrep: string | undefined,
): Promise<Omit<ScaleResult, "scale">> {
  async function measure(name: string, arm: Arm, suite: Task["suite"]) {
    const own = tasks.filter((task) => task.suite === suite);
    if (own.length === 0) return undefined;
    run.onProgress?.(
      `Running ${name}: ${count(own.length, "task")}, ${count(files.length, "file")}`,
    );
    const outcomes = [];
    for (const task of own) outcomes.push(await attempt(run, arm, task));
    return summarize(outcomes, run.options.seed);
  }
  const retrieval: ScaleResult["retrieval"] = {};
  for (const ranking of RANKINGS)
    retrieval[ranking] = await measure(ranking, searchArm(run, index, ranking), "retrieval");
  for (const arm of RIPGREP_ARMS) {
    if (ripgrep)
      retrieval[arm] = await measure(arm, ripgrepArm(run, ripgrep, files, arm), "retrieval");
  }
  const graph = (await measure("graph", graphArm(run, index), "graph")) ?? null;
  return { files: files.length, indexMs, retrieval, graph };
}

async function attempt({ options, signal }: Run, arm: Arm, task: Task): Promise<Outcome> {
  const elapsedMs = [];
  let returnedPaths: string[] = [];
  for (let repeat = 0; repeat < options.repeats; repeat++) {
    // A query that needs no I/O never lets the event loop deliver an interrupt.
    await setImmediate(undefined, { signal });
    const started = performance.now();
    returnedPaths = (await arm(task)).slice(0, options.limit);
    elapsedMs.push(Math.round((performance.now() - started) * 100) / 100);
  }
  const { id: taskId, type, contributesToThresholds, expectedPaths } = task;
  const score = scoreAnswer(returnedPaths, expectedPaths);
  return { taskId, type, contributesToThresholds, ...score, returnedPaths, elapsedMs };
}

function summarize(outcomes: Outcome[], seed: number): ArmResult {
  const over = (isWanted: (outcome: Outcome) => boolean) =>
    outcomes.some(isWanted) ? metricsOf(outcomes.filter(isWanted), seed) : undefined;
  return {
    ...metricsOf(outcomes, seed),
    byType: Object.fromEntries(
      TASK_TYPES.map((type) => [type, over((each) => each.type === type)]),
    ),
    thresholdTasks: over((each) => each.contributesToThresholds),
    outcomes,
  };
}
