// Goes just beyond each limit that refuses, and times the refusal. Usage: node bench/limits.js
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import {
  cleanEnvironment,
  createRepo,
  runCleanUps,
  spawnCodelens,
  startGemini,
} from "../testing/src/index.js";
import { spawnMcp } from "../testing/src/mcp-client.js";
import { againstBareNode, record, timed } from "./measure.js";

const MB = 2 ** 20;
const TARGET = 50;
const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const patch = (line, count) =>
  `--- /dev/null\n+++ b/a.txt\n@@ -0,0 +1,${count} @@\n${`+${line}\n`.repeat(count)}`;
const sarif = (runs, results = []) =>
  JSON.stringify({
    version: "2.1.0",
    runs: many(runs, () => ({ tool: { driver: { name: "lint" } }, results })),
  });
const resultAt = (n) => ({
  ruleId: `rule${n}`,
  message: { text: "wrong" },
  locations: [
    { physicalLocation: { artifactLocation: { uri: "a.js" }, region: { startLine: 1 } } },
  ],
});
const settings = (text) => ({ files: { ".codelens.yml": text } });
const report = (text) => ({ files: { ".git/r": text }, flags: ["--analyzer-report", ".git/r"] });
const save = (input) => ({
  args: ["run", "cl_save", "-"],
  input: JSON.stringify({ name: "a", items: [], ...input }),
});

function stageFiles(repo) {
  const id = repo.git("hash-object", "-w", "a.js").trim();
  const input = many(200_001, (n) => `100644 ${id}\td${String(n).padStart(6, "0")}.js\n`).join("");
  const options = { cwd: repo.root, env: cleanEnvironment(), input };
  execFileSync("git", ["update-index", "--index-info"], options);
}

/** Each gives its input, and the words with which the refusal has to name the limit. */
const CASES = {
  "a patch of 51 MB": () => [
    { flags: ["--diff", "-"], input: patch("x".repeat(1022), 51 * 1024) },
    "50 MB",
  ],
  "a patch of 2,000,001 lines": () => [
    { flags: ["--diff", "-"], input: patch("x", 2_000_001) },
    "2,000,000",
  ],
  "a new file of 51 MB": () => [
    { files: { "a.txt": `${"x".repeat(1023)}\n`.repeat(51 * 1024) } },
    "50 MB",
  ],
  "settings of 257 KB": () => [settings("# note\n".repeat(37_600)), "256"],
  "1,001 globs": () => [settings(`ignore: [${many(1001, (n) => `a${n}`)}]`), "1000"],
  "a glob of 2^20 alternatives": () => [settings(`ignore: "${"{a,b}".repeat(20)}"`), "100"],
  "101 instructions": () => [
    settings(`instructions: [${many(101, () => "{paths: a, text: b}")}]`),
    "100",
  ],
  "257 shards": () => [{ flags: ["--shard", "1/257"] }, "256"],
  "65 requests at once": () => [{ flags: ["--concurrency", "65"] }, "64"],
  "an analyzer's report of 51 MB": () => [report(" ".repeat(51 * MB) + sarif(1)), "50 MB"],
  "a report of 201 runs": () => [report(sarif(201)), "200"],
  "a report of 500,001 results": () => [
    report(
      sarif(
        1,
        many(500_001, () => ({})),
      ),
    ),
    "500",
  ],
  "5,001 results in the change": () => [report(sarif(1, many(5001, resultAt))), "5,000"],
  "51 reports": () => [
    {
      files: Object.fromEntries(many(51, (n) => [`.git/r${n}`, sarif(1)])),
      flags: many(51, (n) => ["--analyzer-report", `.git/r${n}`]).flat(),
    },
    "50",
  ],
  "an index of 200,001 files": () => [{ prepare: stageFiles, args: ["index"] }, "200,000"],
  "a context of 1,001 items": () => [save({ items: many(1001, () => ({ path: "a.js" })) }), "1000"],
  "notes of 100,001 characters": () => [save({ notes: "x".repeat(100_001) }), "100000"],
  "a folder of 20,001 files for a tool": () => [
    {
      files: Object.fromEntries(many(20_001, (n) => [`d/${n}.js`, ""])),
      args: ["chat", "why", "d"],
    },
    "20000",
  ],
};

const { bare } = await againstBareNode(["-e", "0"]);
const { env } = await startGemini();
const refused = (name, ms) =>
  record(`refusing ${name} ÷ node -e 0`, ms / bare, TARGET, `${Math.round(ms)} ms`);

for (const [name, make] of Object.entries(CASES)) {
  const [{ files, flags = [], args = ["review", ...flags], input, prepare }, words] = make();
  const repo = createRepo({}).write({ "a.js": "let a;\n", ...files });
  prepare?.(repo);
  const { result, ms } = await timed(() => spawnCodelens(args, { cwd: repo.root, env, input }));
  if (result.code === 2 && result.stderr.includes(words)) refused(name, ms);
  else {
    console.log(`MISSED ${name}: exit code ${result.code}, ${result.stderr.slice(0, 300)}`);
    process.exitCode = 1;
  }
}

const { child } = spawnMcp();
const closing = await timed(() => {
  child.stdin.on("error", () => {}).write("x".repeat(11 * MB));
  return once(child, "close");
});
refused("an MCP message of 11 MB", closing.ms);
await runCleanUps();
