// Measures the targets that need no other project. Usage: node bench/own-cost.js
import { setTimeout as sleep } from "node:timers/promises";
import {
  BUNDLE,
  replies,
  runCleanUps,
  scratchFolder,
  spawnCodelens,
  startGemini,
} from "../testing/src/index.js";
import { CHANGES } from "./changes.js";
import { measureForges } from "./forges.js";
import { againstBareNode, median, record, timed } from "./measure.js";
import { measureServer } from "./server.js";

const CONCURRENCY = 6;
const LATENCY_MS = 2000;
/** Waiting is the difference of two long runs, so one pair moves by a quarter. */
const ROUNDS = 5;

async function review(repo, server, home, ...args) {
  const env = { ...server.env, CODELENS_HOME: home };
  const run = await spawnCodelens(["review", "--format", "json", ...args], { cwd: repo.root, env });
  const report = run.json();
  if (report.files.some((file) => file.review !== "model")) throw new Error(report.summary);
  return server.take();
}

async function measureCost(name, repo) {
  repo.git("add", "--all");
  const diffBytes = Buffer.byteLength(repo.git("diff", "--staged"));
  const [server, home] = [await startGemini(), scratchFolder()];
  const kb = (bytes) => `${Math.round(bytes / 1000)} KB`;
  for (const [depth, target] of [["quick", 2], ["standard"]]) {
    const requests = await review(repo, server, home, "--depth", depth);
    const sent = requests.reduce((sum, { raw }) => sum + Buffer.byteLength(raw), 0);
    const detail = `${kb(sent)} in ${requests.length} calls for a diff of ${kb(diffBytes)}`;
    record(`${name}: bytes sent at ${depth} depth ÷ diff`, sent / diffBytes, target, detail);
  }
  record(`${name}: calls on a rerun`, (await review(repo, server, home)).length, 0, "same change");
  const edited = "src/area0/module150.js";
  repo.write({ [edited]: `${repo.read(edited)}export const extra = 1;\n` });
  record(`${name}: calls after an edit`, (await review(repo, server, home)).length, 2, "one file");
}

async function measureWaiting(name, repo) {
  const server = await startGemini(() => sleep(LATENCY_MS, replies.findings()));
  // At this depth no call waits for another.
  const args = ["--concurrency", `${CONCURRENCY}`, "--depth", "quick"];
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const { result, ms } = await timed(() => review(repo, server, scratchFolder(), ...args));
    // Start-up is taken strictly, as a review that loads no model and sends nothing.
    const env = { CODELENS_HOME: scratchFolder() };
    const bare = await timed(() =>
      spawnCodelens(["review", "--no-model"], { cwd: repo.root, env }),
    );
    rounds.push({
      ms,
      startUp: bare.ms,
      ideal: LATENCY_MS * Math.ceil(result.length / CONCURRENCY),
    });
  }
  const [ms, startUp, ideal] = ["ms", "startUp", "ideal"].map((key) =>
    Math.round(median(rounds.map((round) => round[key]))),
  );
  const detail = `${ms} ms in all, ${startUp} of start-up, ${ideal} ideal`;
  record(`${name}: waiting ÷ ideal`, (ms - startUp) / ideal, 1.2, detail);
}

async function measureSpeed(name, args, cwd, target) {
  const { bare, ours } = await againstBareNode([BUNDLE, ...args], cwd);
  record(
    `${name} ÷ node -e 0`,
    ours / bare,
    target,
    `${Math.round(ours)} and ${Math.round(bare)} ms`,
  );
}

for (const [name, make] of Object.entries(CHANGES)) {
  const repo = make();
  await measureCost(name, repo);
  await measureWaiting(name, repo);
}
await measureSpeed("--version", ["--version"], undefined, 2);
await measureServer();
await measureForges();
await runCleanUps();
