// Measures ten times the work, on real projects put together. Usage: node bench/scale/measure.js CHECKOUT…
import { resolve } from "node:path";
import { runCleanUps, scratchFolder, spawnCodelens, startGemini } from "../../testing/src/index.js";
import { record, timed } from "../measure.js";
import {
  checkOut,
  editingCommit,
  everyTenth,
  isSource,
  joinProjects,
} from "./joined-repository.js";

const CHANGED = 2000;
const SMALL_HEAP = { NODE_OPTIONS: "--max-old-space-size=1024" };

const { files, earlier, stores } = joinProjects(process.argv.slice(2).map((each) => resolve(each)));
const sources = files.filter(isSource).length;
if (sources < 30_000 || earlier.length < CHANGED)
  throw new Error(`${sources} source files, ${earlier.length} of them edited. Add more projects.`);
// Spread evenly over the projects.
const edits = Array.from(
  { length: CHANGED },
  (_, n) => earlier[Math.floor((n * earlier.length) / CHANGED)],
);
const repos = [checkOut(everyTenth(files), stores), checkOut(files, stores)];
const whole = repos[1];
console.log(`${files.length} files, ${sources} of them source`);

async function run(repo, args, env) {
  const { result, ms } = await timed(() =>
    spawnCodelens(args, { cwd: repo.root, env: { ...SMALL_HEAP, ...env } }),
  );
  // A check that stops at its limit is printed with the figure.
  const isAtLimit = result.code === 3 && result.json().gaps.every(({ cause }) => cause === "check");
  if (result.code !== 0 && !isAtLimit)
    throw new Error(`codelens ${args.join(" ")} failed: ${result.stderr}`);
  return { ms, ...result.json() };
}

function compare(name, [tenth, all], more = "") {
  const seconds = ({ ms }) => (ms / 1000).toFixed(1);
  record(name, all.ms / tenth.ms, 12, `${seconds(all)} and ${seconds(tenth)} s${more}`);
}

const commits = [everyTenth(edits), edits].map((some) => editingCommit(whole, some));
const server = await startGemini();
for (const [name, env] of [
  ["no model", {}],
  ["loopback model", { ...server.env, CODELENS_MAX_TOKENS: "100m" }],
]) {
  const runs = [];
  for (const commit of commits)
    runs.push(await run(whole, ["review", "--commit", commit, "--format", "json"], env));
  const [{ files: changed, gaps }] = runs.toReversed();
  const lines = changed.reduce((sum, file) => sum + file.additions + file.deletions, 0);
  compare(`review of 2,000 files ÷ 200, ${name}, in a 1 GB heap`, runs, `; ${lines} lines`);
  for (const { reason, files } of gaps)
    console.log(`       its gap, in ${files.length} files: ${reason}`);
}

const homes = repos.map(() => ({ CODELENS_HOME: scratchFolder() }));
for (const [name, args] of [
  ["cold index", ["index"]],
  ["index with nothing changed", ["index"]],
  ["search", ["search", "parse", "request", "header", "--format", "json"]],
]) {
  const runs = [];
  for (const [index, repo] of repos.entries()) runs.push(await run(repo, args, homes[index]));
  compare(`${name}, of all files ÷ a tenth`, runs);
}
await runCleanUps();
