import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createRepo, scratchFolder } from "@codelens/testing";
import { INITIALIZE, spawnMcp, startMcp } from "@codelens/testing/mcp";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, it } from "vitest";

const FILES = {
  "tax.py": "def tax_of(amount):\n    return amount / 5\n",
  "cart.py": "from tax import tax_of\n\ndef total():\n    return tax_of(1)\n",
  ".env": "QUOKKA=1\n",
  ".npmrc": "quokka=1\n",
};

const NEVER = ["--auto-index", "never"];

it("answers with all 19 graph tools, in one block of bare JSON", async () => {
  const repo = createRepo(FILES).write({
    "tax.py": "def tax_of(amount):\n    return amount / 4\n",
  });
  const { call, tools } = await startMcp({ args: NEVER, cwd: repo.root });
  const fresh = { freshness: "fresh", indexId: expect.any(String) };
  const calls = [
    [
      "cl_current",
      {},
      { repo: repo.root, branch: "main", status: "missing", dirtyFiles: 1, inGitRepo: true },
    ],
    [
      "cl_search",
      { query: "tax of", limit: 1 },
      { ...fresh, count: 1, results: [{ path: "tax.py", lines: "1-2" }] },
    ],
    [
      "cl_explore",
      { query: "total" },
      { ...fresh, files: [{ path: "cart.py" }], related: [{ path: "tax.py" }] },
    ],
    [
      "cl_related",
      { path: "tax.py" },
      { ...fresh, results: [{ handle: "rel:cart.py", edgeType: "imported_by" }] },
    ],
    [
      "cl_impact",
      { symbol: "tax_of", mermaid: true },
      {
        ...fresh,
        callers: [{ symbol: "total", uses: ["4: return tax_of(1)"] }, { path: "cart.py" }],
        mermaid: expect.stringMatching(/^flowchart/),
      },
    ],
    ["cl_map", {}, { ...fresh, fileCount: 2, truncated: false }],
    ["cl_path", { from: "total", to: "tax_of" }, { ...fresh, found: true, confidence: 1 }],
    ["cl_overview", {}, { ...fresh, counts: { nodes: 2, edges: 1 } }],
    [
      "cl_diff",
      {},
      {
        ...fresh,
        targets: [{ symbol: "tax_of" }],
        callers: [{ symbol: "total", causedBy: [0] }, { path: "cart.py" }],
      },
    ],
    [
      "cl_tour",
      {},
      { ...fresh, status: "ready", stops: [{ path: "cart.py" }, { path: "tax.py" }] },
    ],
    [
      "cl_expand",
      { targets: [{ handle: "rel:cart.py", endLine: 1 }, { path: ".env" }] },
      {
        results: [
          { content: "from tax import tax_of" },
          { error: expect.stringContaining("key file") },
        ],
      },
    ],
    ["cl_refresh", {}, { status: "ready", indexedFiles: 2, totalChunks: 2, skipped: 0 }],
    [
      "cl_save",
      { name: "work", items: [{ path: "tax.py" }], notes: "a\0b" },
      { name: "work", pinned: false, itemCount: 1 },
    ],
    [
      "cl_load",
      { name: "work" },
      { context: { name: "work", notes: "a\0b" }, items: [{ path: "tax.py" }] },
    ],
    [
      "cl_stats",
      {},
      { active: true, counts: { files: 2, symbols: 2, edges: 2, index_locks: 0 }, totalIndexes: 1 },
    ],
    [
      "cl_doctor",
      {},
      { betterSqlite3: true, gitPresent: true, integrityOk: true, walMode: true, schemaVersion: 1 },
    ],
    ["cl_prune", {}, { deletedIndexes: [], skipped: 0 }],
    ["cl_drop", { branch: "main" }, { deleted: false }],
    ["cl_usage", {}, { totals: { calls: 18 }, perRepo: [{ calls: 18 }] }],
  ];
  for (const [name, args, expected] of calls) {
    const reply = await call(name, args);
    expect(reply.json, `${name}: ${reply.text}`).toMatchObject(expected);
    expect([reply.content.length, reply.structuredContent, reply.isError]).toEqual([
      1,
      undefined,
      undefined,
    ]);
  }
  expect(calls.map(([name]) => name).sort()).toEqual(
    tools
      .map(({ name }) => name)
      .filter((name) => name.startsWith("cl_"))
      .sort(),
  );
});

it("takes numbers as text and above their cap, and fails in plain words", async () => {
  const { call } = await startMcp({ args: NEVER, cwd: createRepo(FILES).root });
  expect((await call("cl_impact", { symbol: "tax_of", depth: "9", path: null })).json.depth).toBe(
    3,
  );
  expect(
    (await call("cl_expand", { targets: [{ path: "tax.py", startLine: "2" }] })).json.results[0]
      .startLine,
  ).toBe(2);
  for (const [name, args, message] of [
    ["cl_search", {}, "query: required"],
    ["cl_search", { query: "a", limit: "many" }, "limit"],
    ["cl_related", { path: "gone.py" }, "not an indexed file"],
    ["cl_diff", { base: "nowhere" }, "Unknown revision"],
  ]) {
    expect(await call(name, args)).toMatchObject({
      isError: true,
      text: expect.stringMatching(new RegExp(`^Error: .*${message}`)),
    });
  }
});

it("indexes the client's root in the background, and reports progress to one who waits", async () => {
  const repo = createRepo(FILES);
  const prepare = (client) =>
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: [{ uri: pathToFileURL(repo.root).href }],
    }));
  const { call } = await startMcp({ args: [], capabilities: { roots: {} }, prepare });
  await expect
    .poll(async () => (await call("cl_current")).json)
    .toMatchObject({ repo: repo.root, status: "active" });

  const messages = [];
  repo.write({ "more.py": "x = 1\n" });
  await call("cl_refresh", {}, { onprogress: ({ message }) => messages.push(message) });
  expect(messages).toContainEqual(expect.stringMatching(/^Reading \d+ of \d+ files/));
});

it("brings an index up to date at the start only with always", async () => {
  const repo = createRepo(FILES);
  const env = { CODELENS_HOME: scratchFolder() };
  await (await startMcp({ args: NEVER, cwd: repo.root, env })).call("cl_refresh");
  repo.write({ "more.py": "x = 1\n" });
  expect(
    (await (await startMcp({ args: [], cwd: repo.root, env })).call("cl_current")).json.status,
  ).toBe("stale");
  const { call } = await startMcp({ args: ["--auto-index", "Always"], cwd: repo.root, env });
  await expect.poll(async () => (await call("cl_current")).json.status).toBe("active");
});

it("indexes nothing when it starts in the home folder, and asks for a root", async () => {
  const [home, state] = [createRepo(FILES).root, scratchFolder()];
  const { call } = await startMcp({
    args: ["--auto-index", "always"],
    cwd: home,
    env: { HOME: home, USERPROFILE: home, CODELENS_HOME: state },
  });
  expect((await call("cl_search", { query: "tax" })).text).toMatch(/^Error: .*--cwd FOLDER/);
  expect(readdirSync(state)).toEqual([]);
});

it("exits at the end of its input though a build is running, and refuses an unknown mode", async () => {
  const files = Array.from({ length: 1500 }, (_, n) => [
    `m${n}.ts`,
    `export const a${n} = 1;\n`.repeat(50),
  ]);
  const server = spawnMcp([], { cwd: createRepo(Object.fromEntries(files)).root });
  server.send(INITIALIZE, { method: "notifications/initialized" });
  server.child.stdin.end();
  expect(await server.ended).toMatchObject({ code: 0, stderr: "" });
  expect(await spawnMcp(["--auto-index", "often"]).ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("missing, always or never"),
  });
});
