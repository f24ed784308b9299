import { spawnSync } from "node:child_process";
import { cleanEnvironment, scratchFolder } from "../testing/src/index.js";

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { result, ms: performance.now() - start };
}

export function runNode(args, cwd, home) {
  // Loading extra certificates slows every start of node, which would flatter the ratios.
  const env = { ...cleanEnvironment(), CODELENS_HOME: home, NODE_EXTRA_CA_CERTS: undefined };
  const run = spawnSync(process.execPath, args, { cwd, env, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (run.status !== 0) throw new Error(`node ${args.join(" ")} failed: ${run.stderr}`);
  return run;
}

/** Runs node with `args` and with `-e 0` in turn, so that both meet the same load. */
export async function againstBareNode(args, cwd) {
  const home = scratchFolder();
  const times = { bare: [], ours: [] };
  for (let round = 0; round < 21; round++) {
    times.bare.push((await timed(() => runNode(["-e", "0"], cwd, home))).ms);
    times.ours.push((await timed(() => runNode(args, cwd, home))).ms);
  }
  return { bare: median(times.bare), ours: median(times.ours) };
}

/** The largest resident size of the node process, in MB. */
export function peakMemory(args, cwd) {
  const probe = "process.on('exit', () => console.error(process.resourceUsage().maxRSS))";
  const { stderr } = runNode(
    ["--import", `data:text/javascript,${probe}`, ...args],
    cwd,
    scratchFolder(),
  );
  return Number(stderr.trim().split("\n").at(-1)) / 1024;
}

/** Prints one figure beside its target, if it has one. A miss fails the run. */
export function record(name, value, target, detail, bound = "at most") {
  const figure = Number(value.toFixed(value < 0.1 ? 3 : 2));
  if (target === undefined) return console.log(`       ${name}: ${figure} (${detail})`);
  const met = bound === "at most" ? value <= target : value >= target;
  console.log(`${met ? "met   " : "MISSED"} ${name}: ${figure} (${bound} ${target}; ${detail})`);
  if (!met) process.exitCode = 1;
}
