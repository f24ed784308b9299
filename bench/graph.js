// Measures the index and its search. Usage: node bench/graph.js VITE_CHECKOUT (needs ctags and rg)
import { spawnSync } from "node:child_process";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BUNDLE, openRepo, runCleanUps, scratchFolder } from "../testing/src/index.js";
import { startMcp } from "../testing/src/mcp-client.js";
import { median, peakMemory, record, runNode, timed } from "./measure.js";

const ROUNDS = 7;
const EDITED = "packages/vite/src/node/utils.ts";

function run(program, args, cwd) {
  const { error, status } = spawnSync(program, args, {
    cwd,
    stdio: ["ignore", "pipe", "ignore"],
    maxBuffer: 2 ** 28,
  });
  if (error || status > 1) throw new Error(`${program} did not run. Install it, and try again.`);
}

const repo = openRepo(resolve(process.argv[2] ?? "")).clone();
const scratch = scratchFolder();
writeFileSync(join(scratch, "files"), repo.git("ls-files"));
const ctags = () =>
  run("ctags", ["-f", join(scratch, "tags"), "-L", join(scratch, "files")], repo.root);
const index = (home) => runNode([BUNDLE, "index"], repo.root, home);

/** Each round is set against the ctags runs on either side of it, since a machine's speed drifts. */
async function againstCtags(name, target, prepare) {
  const rounds = [];
  let before = (await timed(ctags)).ms;
  for (let round = 0; round < ROUNDS; round++) {
    const home = prepare(round);
    const ours = (await timed(() => index(home))).ms;
    const after = (await timed(ctags)).ms;
    rounds.push({ ours, theirs: (before + after) / 2 });
    before = after;
  }
  const ms = (side) => Math.round(median(rounds.map((round) => round[side])));
  record(
    `${name} ÷ ctags`,
    median(rounds.map(({ ours, theirs }) => ours / theirs)),
    target,
    `${ms("ours")} and ${ms("theirs")} ms`,
  );
}

/** The subjects of the latest commits are the queries. ripgrep gets only their longest word. */
async function measureSearch(home) {
  const queries = repo
    .git("log", "-60", "--skip", `${ROUNDS}`, "--no-merges", "--format=%s")
    .trim()
    .split("\n");
  const { call } = await startMcp({
    args: [],
    ownProcess: true,
    cwd: repo.root,
    env: { CODELENS_HOME: home },
  });
  await call("cl_search", { query: "start" });
  const times = { ours: [], rg: [] };
  for (const query of queries) {
    const word = query.match(/\w+/g).reduce((a, b) => (b.length > a.length ? b : a));
    times.rg.push(
      (await timed(() => run("rg", ["--line-number", "--fixed-strings", word, "."], repo.root))).ms,
    );
    const { result, ms } = await timed(() => call("cl_search", { query }));
    if (result.json.freshness !== "fresh") throw new Error(result.text);
    times.ours.push(ms);
    await sleep(20);
  }
  const [ours, rg] = [median(times.ours), median(times.rg)];
  record(
    "search in a server ÷ ripgrep",
    ours / rg,
    0.5,
    `${ours.toFixed(1)} and ${rg.toFixed(1)} ms`,
  );
}

const home = scratchFolder();
index(home);
await againstCtags("cold index", 5, () => scratchFolder());
record("its peak memory, MiB", peakMemory([BUNDLE, "index"], repo.root), 300, "resident");
const bytes = readdirSync(home, { recursive: true }).reduce(
  (sum, name) => sum + statSync(join(home, name)).size,
  0,
);
record("its size on disk, MB", bytes / 1e6, 20, "all of CODELENS_HOME");

await againstCtags("nothing changed", 0.7, () => home);
// A new export, in the file that most others import, is the dearest edit.
await againstCtags("after a one-file commit", 1.5, (round) => {
  repo.commit({ [EDITED]: `${repo.read(EDITED)}export function added${round}() {}\n` });
  return home;
});
const branches = [repo.git("branch", "--show-current").trim(), "older"];
repo.git("switch", "--create", "older", "HEAD~100");
index(home);
await againstCtags("back on a branch 100 commits away", 1.5, (round) => {
  repo.git("switch", branches[round % 2]);
  return home;
});
repo.git("switch", branches[0]);
index(home);
await measureSearch(home);
await runCleanUps();
