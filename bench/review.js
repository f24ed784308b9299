// Times reviews with no model, over a real project's last commits that change a source file.
// Usage: node bench/review.js [--commits N] CHECKOUT SOURCE-EXTENSION [-- TYPE CHECK COMMAND…]
import { spawnSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { openRepo, runCleanUps, scratchFolder, spawnCodelens } from "../testing/src/index.js";
import { startMcp } from "../testing/src/mcp-client.js";
import { lastCommits } from "./commits.js";
import { median, record, runNode, timed } from "./measure.js";

/** Each row's name and target, as a multiple of `node -e 0`. One with no target is there to compare with. */
const ROWS = {
  cold: ["a review with empty caches", 20],
  again: ["the same review again", 10],
  coldHook: ["the pre-commit hook with empty caches"],
  dailyHook: ["the hook after its runs on the earlier commits alone"],
  warmHook: ["the hook with files seen before", 12],
  server: ["review_changes in a running server after one edit", 5],
};
const HOOK = ["hook", "run", "pre-commit", "--fail-on", "none"];
const INCOMPLETE = 3;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: "string", default: "21" } },
});
const [folder, extension, ...typeCheck] = positionals;
const source = openRepo(resolve(folder));
const sources = `*.${extension}`;
const repo = openRepo(scratchFolder());
source.git("clone", "--quiet", "--shared", source.root, repo.root);

const runs = Object.fromEntries(Object.keys(ROWS).map((row) => [row, []]));

/** `work` says whether the review was complete. Node starts on either side, to meet the same load. */
async function time(row, work) {
  const bare = async () => (await timed(() => runNode(["-e", "0"]))).ms;
  const before = await bare();
  const { result: isComplete, ms } = await timed(work);
  runs[row].push({ ms, ratio: (2 * ms) / (before + (await bare())), isComplete });
}

const timeCommand = (row, args, home) =>
  time(row, async () => {
    const env = { CODELENS_HOME: home };
    const { code, stderr } = await spawnCodelens(args, { cwd: repo.root, env });
    if (code !== 0 && code !== INCOMPLETE) throw new Error(`${args.join(" ")} failed: ${stderr}`);
    return code === 0;
  });

/** The source files that a commit adds or edits, with the most changed first. */
function editedBy(commit) {
  const flags = ["--numstat", "-z", "--no-renames", "--diff-filter=AM"];
  const rows = repo.git("diff", ...flags, `${commit}^`, commit, "--", sources);
  return Array.from(rows.matchAll(/(\d+)\t(\d+)\t([^\0]+)/g))
    .sort((a, b) => Number(b[1]) + Number(b[2]) - Number(a[1]) - Number(a[2]))
    .map((row) => row[3]);
}

async function timeReview(commit) {
  const home = scratchFolder();
  for (const row of ["cold", "again"])
    await timeCommand(row, ["review", "--no-model", "--commit", commit], home);
}

/**
 * The run with empty caches gets a draft of the staged change: each edited source file has one more
 * blank line. So the next run has seen the files' earlier versions, the changed names and the files
 * that hold them, and no source file as it is staged.
 */
async function timeHook(commit, edited, dailyHome) {
  const home = scratchFolder();
  for (const path of edited) appendFileSync(repo.path(path), "\n");
  repo.git("add", "--update");
  await timeCommand("coldHook", HOOK, home);
  repo.git("checkout", commit, "--", ...edited);
  await timeCommand("warmHook", HOOK, home);
  await timeCommand("dailyHook", HOOK, dailyHome);
}

/** The server has reviewed the change without its largest edit, which is then made in the work tree. */
async function timeServer(commit, [path], call) {
  async function review() {
    const { isError, text, json } = await call("review_changes", { noModel: true });
    if (isError && !json?.files) throw new Error(text);
    return json;
  }
  repo.git("restore", "--source=HEAD", "--staged", "--worktree", "--", path);
  await review();
  repo.git("restore", `--source=${commit}`, "--", path);
  await time("server", async () => {
    const { files, complete } = await review();
    if (!files.some((file) => file.path === path)) throw new Error(`${path} was not reviewed.`);
    return complete;
  });
}

/** A type checker that finds faults has still done its work, so its exit code does not count. */
async function timeTypeCheck([program, ...args]) {
  const { result, ms } = await timed(() =>
    spawnSync(program, args, { cwd: source.root, stdio: "ignore" }),
  );
  if (result.error || result.signal) throw result.error ?? new Error(`Ended by ${result.signal}.`);
  return ms;
}

// The first page of a reply lists only some of the files.
const whole = { CODELENS_MAX_REPLY_CHARS: "0" };
const { call } = await startMcp({ args: [], cwd: repo.root, env: whole, ownProcess: true });
// The server indexes the code when it starts, which must not run beside what is timed.
await call("cl_refresh", {}, { timeout: 600_000 });
const dailyHome = scratchFolder();
for (const commit of lastCommits(source.root, values.commits, sources).reverse()) {
  const edited = editedBy(commit);
  repo.git("checkout", "--quiet", "--force", "--detach", commit);
  await timeReview(commit);
  repo.git("reset", "--quiet", "--soft", `${commit}^`);
  await timeHook(commit, edited, dailyHome);
  await timeServer(commit, edited, call);
  repo.git("add", "--all");
}

const medianMs = (row) => Math.round(median(runs[row].map(({ ms }) => ms)));
for (const [row, [name, target]] of Object.entries(ROWS)) {
  const ratios = runs[row].map(({ ratio }) => ratio).sort((a, b) => a - b);
  const at = (share) => Math.round(ratios[Math.floor(share * (ratios.length - 1))]);
  const incomplete = runs[row].filter(({ isComplete }) => !isComplete).length;
  const detail = `${medianMs(row)} ms; ${at(0.75)} at the third quartile, ${at(1)} at most; ${incomplete} of ${ratios.length} incomplete`;
  record(`${name} ÷ node -e 0`, median(ratios), target, detail);
}
if (typeCheck.length > 0) {
  const checks = [];
  while (checks.length < 3) checks.push(await timeTypeCheck(typeCheck));
  const ms = Math.round(median(checks));
  const detail = `${ms} ms; ${(medianMs("again") / ms).toFixed(2)} for the same review again`;
  record("a review with empty caches ÷ the type check", medianMs("cold") / ms, 0.1, detail);
}
await runCleanUps();
