import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codelens, createRepo, lines, scratchFolder, startCodelens } from "@codelens/testing";
import { expect, it } from "vitest";

const hasRipgrep = spawnSync("rg", ["--version"]).status === 0;

const SOURCES = {
  "src/invoice.js": "export function totalInvoice(items) {\n  return items.length;\n}\n",
  "src/checkout.js":
    'import { totalInvoice } from "./invoice.js";\nexport function startCheckout() {\n  return totalInvoice([]);\n}\n',
  "test/invoice.test.js": 'import { totalInvoice } from "../src/invoice.js";\ntotalInvoice([]);\n',
};

const manyFiles = (name: string, amount: number) =>
  Object.fromEntries(
    Array.from({ length: amount }, (_, n) => [`docs/${name}${n}.md`, `${name}\n`]),
  );

function shop() {
  const repo = createRepo({ ...SOURCES, ".env": "INVOICE=1\n", "gone.js": "1;\n" });
  repo.commit(
    { "src/café.js": "// coupon codes\n", "gone.js": null, ".env": "A=2\n" },
    "Accept coupon codes",
  );
  repo.commit(manyFiles("guide", 12), "Write every guide page");
  const routine = [
    "Release 1.2.0",
    "Bump left-pad to latest",
    'Revert "Accept gift cards"',
    "typo",
  ];
  for (const subject of routine) repo.commit({ "notes.txt": subject }, subject);
  return repo;
}

const task = (fields: object = {}) => ({
  id: "one",
  suite: "retrieval",
  type: "locate",
  query: "totalInvoice",
  expectedPaths: ["src/invoice.js"],
  ...fields,
});

function taskFile(tasks: object[], independentGroundTruth = true): string {
  const path = join(scratchFolder(), "tasks.json");
  const text = JSON.stringify({ version: 1, independentGroundTruth, tasks }, null, 2);
  writeFileSync(path, `\uFEFF${text.replaceAll("\n", "\r\n")}`);
  return path;
}

const evaluate = (root: string, ...flags: string[]) =>
  codelens(["eval", root, "--json", "--no-freshness", ...flags]);

const snapshot = (root: string) =>
  readdirSync(root, { recursive: true, encoding: "utf8" })
    .sort()
    .map((name) => [name, statSync(join(root, name)).mtimeMs]);

function ownTemporaryFolder() {
  const folder = scratchFolder();
  return { folder, env: { TMPDIR: folder, TEMP: folder, TMP: folder } };
}

it("runs every suite, and leaves nothing in the repository or the temporary folder", async () => {
  const repo = shop();
  const [home, temporary, before] = [scratchFolder(), ownTemporaryFolder(), snapshot(repo.root)];
  // As in a git hook.
  const hook = { GIT_INDEX_FILE: repo.path(".git/index") };
  const env = { CODELENS_HOME: home, ...temporary.env, ...hook };
  const run = await codelens(["eval", "--json"], { cwd: repo.root, env });
  expect(run.code).toBe(0);
  expect(run.stderr).toContain("Indexing");

  const results = run.json();
  expect(results).toMatchObject({
    version: 2,
    pass: true,
    methodology: { groundTruth: "self-evaluation" },
    options: { seed: 42, limit: 10, repeats: 1, scales: [500, 2000, "all"] },
    scales: [{ scale: "all", graph: { recallAtK: 1 } }],
  });
  expect(results.scales[0].retrieval.full.byType.history.successRate).toBe(1);
  expect(results.freshness.checks).toMatchObject(
    ["add", "edit", "rename", "delete", "branch switch", "switch back"].map((name) => ({
      name,
      pass: true,
    })),
  );
  expect(results.artifacts.directory.startsWith(join(home, "evals"))).toBe(true);
  expect(JSON.parse(readFileSync(results.artifacts.results, "utf8"))).toEqual(results);
  expect(readFileSync(results.artifacts.report, "utf8")).toContain("self-evaluation");
  expect(snapshot(repo.root)).toEqual(before);
  expect(readdirSync(temporary.folder)).toEqual([]);
});

it("makes history tasks only of telling commits and indexed files", async () => {
  const { artifacts } = (await evaluate(shop().root, "--task-types", "history")).json();
  expect(JSON.parse(readFileSync(artifacts.tasks, "utf8")).tasks).toMatchObject([
    { type: "history", query: "Accept coupon codes", expectedPaths: ["src/café.js"] },
  ]);
});

it("gives the same scores at every tier for the tasks that it wrote", async () => {
  const { root } = shop();
  const flags = ["--scales", "all,8,1", "--limit", "1"];
  const first = (await evaluate(root, ...flags)).json();
  const second = (await evaluate(root, ...flags, "--tasks-file", first.artifacts.tasks)).json();
  const untimed = (value: unknown) =>
    JSON.stringify(value, (key, inner) => (key.endsWith("Ms") ? undefined : inner));
  expect(untimed(second.scales)).toBe(untimed(first.scales));
  expect(first.scales).toMatchObject([{ files: 4 }, { files: 8 }, { scale: "all", files: 17 }]);
  expect(first.warnings.join()).toContain("Scale 1 grew");
});

it("scores distinct files, and exits with 2 below a threshold", async () => {
  const repo = createRepo({
    ...SOURCES,
    "long.txt": lines(3000, "zebra"),
    "short.txt": `zebra\n${lines(20)}`,
  });
  const hostile = "<img src=x> | \u001b[31m`qqq";
  const file = taskFile([
    task({ query: "zebra", expectedPaths: [".\\short.txt", "src/invoice.js"] }),
    task({ id: "miss", query: hostile, expectedPaths: ["<b>\u001b.js"] }),
    task({ id: "unsure", confidence: 0.5 }),
    task({
      id: "file",
      suite: "graph",
      type: "tests",
      query: "its tests",
      targetPath: "src/invoice.js",
      expectedPaths: ["test/invoice.test.js"],
    }),
  ]);
  const output = scratchFolder();
  const run = await codelens([
    "eval",
    repo.root,
    "--quick",
    "--tasks-file",
    file,
    "--limit",
    "2",
    "--output",
    output,
  ]);
  expect(run.code).toBe(2);
  expect(run.stdout).toContain("success 0.5 is below 0.7");

  const { scales, freshness } = JSON.parse(readFileSync(join(output, "results.json"), "utf8"));
  expect(freshness).toBeNull();
  expect(scales[0].graph.thresholdTasks.precisionAtK).toBe(1);
  expect(scales[0].retrieval.fts.outcomes[0].returnedPaths).toEqual(["long.txt", "short.txt"]);
  expect(scales[0].retrieval.full.thresholdTasks).toMatchObject({
    tasks: 2,
    successRate: 0.5,
    recallAtK: 0.25,
    mrr: 0.25,
    precisionAtK: 0.25,
    confidence95: { successRate: { low: 0, high: 1 } },
  });
  const report = readFileSync(join(output, "report.md"), "utf8");
  expect(report + run.stdout).not.toContain("\u001b");
  expect(report).toContain("``<img src=x> \\| ");
  expect(report).toContain("&lt;b&gt;");
});

it.runIf(hasRipgrep)("ranks ripgrep's files by distinct words, then by matches", async () => {
  const repo = createRepo({
    "both.txt": "Apple PEAR\n",
    "often.txt": "apple apple apple\n",
    "once.txt": "apple\n",
    "filler.txt": "the the the\n",
    ".env": "apple pear apple pear\n",
  });
  const file = taskFile([task({ query: "-fix the apple (pear", expectedPaths: ["both.txt"] })]);
  const arms = (await evaluate(repo.root, "--tasks-file", file)).json().scales[0].retrieval;
  expect(arms["rg-ranked"].outcomes[0].returnedPaths).toEqual([
    "both.txt",
    "often.txt",
    "once.txt",
  ]);
});

it("says what it skips where neither ripgrep nor git is installed", async () => {
  const run = await codelens(["eval", createRepo(SOURCES).root, "--json"], {
    env: { PATH: scratchFolder() },
  });
  expect(run.code).toBe(0);
  expect(run.json().skipped).toMatchObject([
    { name: "history tasks" },
    { name: "rg" },
    { name: "branch switch" },
  ]);
});

it("exits with 1 and names the cause when it cannot run", async () => {
  const repo = createRepo(SOURCES);
  const cases: [string[], RegExp][] = [
    [["--min-mrr", "50"], /Bad usage.*from 0 to 1/],
    [["--suite", "speed"], /Bad usage.*retrieval, graph, freshness/],
    [["--suite", "freshness"], /no suite to run/],
    [["--task-types", "history"], /no task of the suites and types/],
    [["--output", repo.path("out/new")], /inside the repository/],
    [["--tasks-file", repo.path("none.json")], /no such file/],
    [["--tasks-file", repo.path("src/invoice.js")], /is not JSON/],
    [["--tasks-file", taskFile([task(), task()])], /tasks\[1\]\.id: .*unique/],
    [
      [
        "--tasks-file",
        taskFile([
          task({ suite: "graph", type: "callers" }),
          task({ id: "b", expectedPaths: ["../x"] }),
        ]),
      ],
      /tasks\[0\]\.targetPath.*\n.*tasks\[1\]\.expectedPaths\[0\]/,
    ],
    [
      [
        "--tasks-file",
        taskFile(
          [task({ suite: "graph", type: "tests", targetPath: "a", contributesToThresholds: true })],
          false,
        ),
      ],
      /only with independentGroundTruth/,
    ],
  ];
  for (const [flags, message] of cases) {
    const run = await evaluate(repo.root, ...flags);
    expect(run).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(message) });
    expect(run.stderr).not.toMatch(/^\s+at /m);
  }
  expect(existsSync(repo.path("out"))).toBe(false);
});

it.skipIf(process.platform === "win32")("cleans up when it is interrupted", async () => {
  const { folder, env } = ownTemporaryFolder();
  const { child, result } = startCodelens(["eval", createRepo(SOURCES).root, "--repeats", "100"], {
    env,
  });
  await once(child.stderr, "readable");
  child.kill("SIGINT");
  expect(await result).toMatchObject({ code: 1, stderr: expect.stringContaining("Cancelled") });
  expect(readdirSync(folder)).toEqual([]);
});
