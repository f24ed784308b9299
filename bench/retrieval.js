// Sets search against ripgrep on commit subjects. Usage: node bench/retrieval.js CHECKOUT... (needs rg)
import { basename, resolve } from "node:path";
import { runCleanUps, spawnCodelens } from "../testing/src/index.js";

const FLAGS = "--suite retrieval --task-types history --tasks 150 --scales all --json".split(" ");
const TARGET = 1.5;

const all = [];
for (const checkout of process.argv.slice(2)) {
  const run = await spawnCodelens(["eval", resolve(checkout), ...FLAGS]);
  if (run.code === 1) throw new Error(run.stderr);
  const arms = run.json().scales[0].retrieval;
  all.push(arms);
  const scores = Object.entries(arms).map(
    ([arm, { successRate, mrr }]) => `${arm} ${successRate.toFixed(2)} (MRR ${mrr.toFixed(2)})`,
  );
  console.log(`${basename(checkout)}, ${arms.full.tasks} tasks: ${scores.join(", ")}`);
}
const successes = (arm) =>
  all.reduce((sum, arms) => sum + arms[arm].successRate * arms[arm].tasks, 0);
for (const arm of ["rg", "rg-ranked"]) {
  const ratio = successes("full") / successes(arm);
  console.log(
    `${ratio >= TARGET ? "met   " : "MISSED"} top-10 success ÷ ${arm}'s: ${ratio.toFixed(2)} (at least ${TARGET})`,
  );
  if (ratio < TARGET) process.exitCode = 1;
}
await runCleanUps();
