import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import {
  cleanEnvironment,
  createRepo,
  filesIn,
  fittingReply,
  lines,
  startGemini,
} from "../testing/src/index.js";
import { INITIALIZE, MCP_BUNDLE, startMcp } from "../testing/src/mcp-client.js";
import { median, record, timed } from "./measure.js";

const CALLS = 1000;
const AT_ONCE = 50;
const ROUNDS = 5;

export async function measureServer() {
  await measureStart();
  // A key makes the list its longest. Listing calls no model.
  const { tools } = await startMcp({ args: [], env: { GEMINI_API_KEY: "unused" } });
  const listed = tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
  }));
  record("default list, tools", tools.length, 40, "names");
  record(
    "default list, KB",
    Buffer.byteLength(JSON.stringify(listed)) / 1000,
    24,
    "with descriptions and inputs",
  );
  await measureLoad();
}

async function measureStart() {
  const env = { ...cleanEnvironment(), NODE_EXTRA_CA_CERTS: undefined };
  const times = { bare: [], ours: [] };
  for (let round = 0; round < 21; round++) {
    times.bare.push(
      (await timed(() => once(spawn(process.execPath, ["-e", "0"], { env }), "exit"))).ms,
    );
    const { result: child, ms } = await timed(async () => {
      const server = spawn(process.execPath, [MCP_BUNDLE], { env });
      server.stdin.write(`${JSON.stringify(INITIALIZE)}\n`);
      await once(server.stdout, "data");
      return server;
    });
    times.ours.push(ms);
    child.stdin.end();
    await once(child, "exit");
  }
  const [ours, bare] = [median(times.ours), median(times.bare)];
  record(
    "initialize ÷ node -e 0",
    ours / bare,
    4,
    `${Math.round(ours)} and ${Math.round(bare)} ms`,
  );
}

/** Each call has a subject of its own, whose name must come back in its answer and no other. */
function mixedCall(number, repo) {
  const name = `subject${number}.js`;
  const diff = `--- /dev/null\n+++ b/${name}\n@@ -0,0 +1,100 @@\n${lines(100, "+statement")}`;
  const file = () => repo.write({ [name]: lines(100, "statement") }).path(name);
  return [
    () => ["risk_score", { diff }],
    () => ["review_diff", { diff, repository: "a/b" }],
    () => ["analyze_pr_impact", { diff }],
    () => ["review_changes", { diff }],
    () => ["ask_about_code", { filePath: file(), question: "Why?" }],
    () => ["load_file", { filePath: file() }],
    () => ["chat", { prompt: "Why?", files: [file()] }],
  ][number % 7]();
}

async function measureLoad() {
  const repo = createRepo({});
  const gemini = await startGemini(async (request) => {
    const [file] = filesIn(request);
    const echo = `About ${file} alone.`;
    const reply = fittingReply(request, {
      rationale: [echo],
      summary: echo,
      answer: echo,
      changes: [{ file, summary: echo }],
    });
    if (!request.body.generationConfig.responseJsonSchema)
      reply.body.candidates[0].content.parts[0].text = echo;
    return sleep(20, reply);
  });
  // Writes the server's live memory to a file, after a full collection, whenever the file is emptied.
  // The parser's threads load this too, and have heaps of their own. Buffers go at the second collection.
  repo.write({
    heap: "none",
    "probe.mjs": `import fs from "node:fs";
      import { isMainThread } from "node:worker_threads";
      setInterval(() => {
        if (!isMainThread || fs.readFileSync("heap", "utf8")) return;
        gc();
        gc();
        const { heapUsed, external } = process.memoryUsage();
        fs.writeFileSync("heap", String((heapUsed + external) / 2 ** 20));
      }, 200).unref();`,
  });
  const NODE_OPTIONS = `--expose-gc --import=${pathToFileURL(repo.path("probe.mjs"))}`;
  const { call } = await startMcp({
    cwd: repo.root,
    env: { ...gemini.env, NODE_OPTIONS },
    args: ["--toolsets", "all"],
    ownProcess: true,
  });

  const tally = { wrong: 0, busy: 0 };
  const heaps = [];
  for (let next = 0; heaps.length < ROUNDS; ) {
    const last = next + CALLS;
    async function worker() {
      while (next < last) {
        const number = next++;
        const reply = await call(...mixedCall(number, repo)).catch(() => ({ isError: true }));
        const named = [...new Set(JSON.stringify(reply).match(/subject\d+/g))].join();
        if (reply.error?.kind === "busy") tally.busy++;
        else if (reply.isError || named !== `subject${number}`) tally.wrong++;
      }
    }
    await Promise.all(Array.from({ length: AT_ONCE }, worker));
    gemini.take();
    repo.write({ heap: "" });
    while (!readFileSync(repo.path("heap"), "utf8")) await sleep(50);
    heaps.push(Number(repo.read("heap")));
  }
  record(
    "calls lost or crossed",
    tally.wrong,
    0,
    `of ${ROUNDS * CALLS}, ${AT_ONCE} at a time; ${tally.busy} busy`,
  );
  record(
    "live memory, last ÷ first thousand",
    heaps.at(-1) / heaps[0],
    1.1,
    `${heaps.map((mb) => mb.toFixed(1)).join(", ")} MB`,
  );
}
