import { pathToFileURL } from "node:url";
import { createRepo, filesIn, replies, scratchFolder, startGemini } from "@codelens/testing";
import { INITIALIZE, spawnMcp, startMcp } from "@codelens/testing/mcp";
import { TOOLS } from "@codelens/tools/catalogue";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { describe, expect, it } from "vitest";
import { diffOf, setUp } from "./workspace.js";

describe("resources", () => {
  it("can all be read", async () => {
    const { client } = await setUp({ env: { MAX_FILE_CHARS: "777" } });
    const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
    const { resources } = await client.listResources();
    expect(resources).toHaveLength(6 + TOOLS.length);
    for (const { uri } of resources)
      expect(await read(uri)).toMatch(uri.endsWith("/current") ? /^# .*$/ : /\n/);
    expect(await read("internal://instructions")).toBe(client.getInstructions());
    expect(await read("internal://server-config")).toContain("`MAX_FILE_CHARS` | `777`");
    await expect(read("internal://tool-info/nope")).rejects.toMatchObject({ code: -32602 });
    await expect(read("internal://nope")).rejects.toMatchObject({ code: -32002 });
  });

  it("complete tool names", async () => {
    const { client } = await startMcp();
    const [{ uriTemplate: uri }] = (await client.listResourceTemplates()).resourceTemplates;
    const { completion } = await client.complete({
      ref: { type: "ref/resource", uri },
      argument: { name: "toolName", value: "book" },
    });
    expect(completion.values).toEqual(["booklens_audit", "booklens_fix"]);
  });

  it("announce a replacement until unsubscribed", async () => {
    const { client, call, notifications } = await setUp();
    const uri = "internal://file/current";
    for (const change of ["subscribeResource", "unsubscribeResource"]) {
      await client[change]({ uri });
      await call("load_file", { filePath: "src/sum.js" });
    }
    expect(notifications).toMatchObject([
      { method: "notifications/resources/updated", params: { uri } },
    ]);
  });
});

it("gives each prompt for every value that it completes, and general advice for others", async () => {
  const { client } = await setUp({ args: [] });
  const textOf = async (name, args) =>
    (await client.getPrompt({ name, arguments: args })).messages[0].content.text;
  const { prompts } = await client.listPrompts();
  expect(prompts.map(({ name }) => name)).toEqual([
    "get-help",
    "review-guide",
    "select-workflow",
    "analyze-file",
    "tool-chain",
  ]);
  for (const { name, arguments: args } of prompts) {
    for (const { name: key } of args) {
      const { values } = (
        await client.complete({
          ref: { type: "ref/prompt", name },
          argument: { name: key, value: "" },
        })
      ).completion;
      const texts = await Promise.all(
        [...values, "constructor"].map((value) => textOf(name, { [key]: value })),
      );
      expect(new Set(texts).size).toBe(values.length + 1);
    }
  }
  expect(await textOf("get-help")).toContain("review_changes");
  expect(await textOf("tool-chain")).toMatch(
    /Call it first, then any of `analyze_pr_impact`[\s\S]*## generate_diff/,
  );
  await expect(textOf("analyze-file", { goal: "x".repeat(129) })).rejects.toMatchObject({
    code: -32602,
  });
});

it.each([
  ["review_changes", 6],
  ["generate_diff", 1],
])("sends rising progress for %s when asked, up to %i", async (name, total) => {
  const steps = [];
  await (await setUp()).call(name, {}, { onprogress: (step) => steps.push(step) });
  const values = steps.map(({ progress }) => progress);
  expect(values).toEqual([...new Set(values)].sort());
  expect([values[0], values.at(-1), ...new Set(steps.map((step) => step.total))]).toEqual([
    0,
    total,
    total,
  ]);
});

it("logs at the level that the client sets", async () => {
  const { client, call, notifications } = await startMcp();
  for (const level of ["error", "debug"]) {
    await client.setLoggingLevel(level);
    await call("risk_score");
    await call("get_version");
  }
  await client.ping();
  expect(notifications.map(({ params }) => [params.level, params.logger])).toEqual([
    ["warning", "risk_score"],
    ["debug", "get_version"],
  ]);
});

describe("the workspace", () => {
  const nameIn = async ({ call }) => (await call("review_changes")).json.files[0].path;
  const repoWith = (name) => createRepo({}).write({ [name]: "a\n" }).root;
  const withRoot = (root) => ({
    capabilities: { roots: { listChanged: true } },
    prepare: (client) =>
      client.setRequestHandler(ListRootsRequestSchema, () => ({
        roots: [{ uri: pathToFileURL(root()).href }],
      })),
  });

  it("is --cwd, then the client's root, then the current folder", async () => {
    let root = repoWith("root");
    const options = { cwd: repoWith("cwd"), ...withRoot(() => root) };
    expect(await nameIn(await startMcp({ ...options, args: ["--cwd", repoWith("flag")] }))).toBe(
      "flag",
    );
    expect(
      await nameIn(
        await startMcp({ cwd: options.cwd, args: ["--cwd", ["$", "{workspaceFolder}"].join("")] }),
      ),
    ).toBe("cwd");
    const mcp = await startMcp(options);
    expect(await nameIn(mcp)).toBe("root");
    root = repoWith("next");
    await mcp.client.sendRootsListChanged();
    expect(await nameIn(mcp)).toBe("next");
  });

  it("may have several roots, and none is passed over in silence", async () => {
    const roots = [repoWith("first"), repoWith("second")];
    const { call, gemini } = await setUp({
      capabilities: { roots: {} },
      prepare: (client) =>
        client.setRequestHandler(ListRootsRequestSchema, () => ({
          roots: roots.map((root) => ({ uri: pathToFileURL(root).href })),
        })),
    });
    await call("review_pending_changes");
    expect(gemini.requests.flatMap(filesIn).sort()).toEqual(["first", "second"]);
    expect((await call("review_changes")).json.warnings).toEqual([
      expect.stringContaining(roots[1]),
    ]);
    expect((await call("review_changes", { root: roots[1] })).json.files[0].path).toBe("second");
  });

  it("is never the home folder by accident", async () => {
    const home = repoWith("notes.txt");
    const { call } = await startMcp({ cwd: home, env: { HOME: home, USERPROFILE: home } });
    expect((await call("load_file", { filePath: "notes.txt" })).error.message).toContain("--cwd");
    expect((await call("review_changes", { diff: diffOf("a.js", "a") })).json.complete).toBe(true);
  });
});

describe("the process", () => {
  const CALL = {
    id: 1,
    method: "tools/call",
    params: { name: "risk_score", arguments: { diff: diffOf("a.js", "a") } },
  };

  it("writes only protocol to stdout, outlives a bad line, and exits mid-call when stdin closes", async () => {
    const gemini = await startGemini(replies.stall);
    const { child, send, ended } = spawnMcp([], {
      env: { ...gemini.env, GOOGLE_API_KEY: "other", MAX_DIFF_CHARS: "-5" },
    });
    child.stdin.write("not json\n");
    send(INITIALIZE, CALL, { id: 2, method: "ping" });
    await expect.poll(() => gemini.requests.length).toBe(1);
    child.stdin.end();
    const { code, stdout, stderr } = await ended;
    expect([
      code,
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).id)
        .sort(),
    ]).toEqual([0, [0, 2]]);
    expect(stderr).toContain("MAX_DIFF_CHARS must be a whole number");
  });

  it.runIf(process.platform !== "win32").each(["SIGINT", "SIGTERM"])(
    "exits with 0 on %s",
    async (signal) => {
      const gemini = await startGemini(replies.stall);
      const { child, send, ended } = spawnMcp([], { env: gemini.env });
      send(INITIALIZE, CALL);
      await expect.poll(() => gemini.requests.length).toBe(1);
      child.kill(signal);
      expect((await ended).code).toBe(0);
    },
  );

  it.each([
    [["--nope"], "--nope"],
    [["--toolsets", "reveiw"], "Use review, file"],
    [["--port", "1"], "need --http"],
    [["--http", "--host", "0.0.0.0"], "CODELENS_HTTP_TOKEN"],
  ])("exits with 2 after %j", async (args, message) => {
    expect(await spawnMcp(args, { cwd: scratchFolder() }).ended).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});

it("answers parameters that do not fit as invalid, and names them", async () => {
  const { client } = await setUp();
  for (const [request, field] of [
    [() => client.setLoggingLevel("loud"), "level"],
    [() => client.readResource({}), "uri"],
    [() => client.callTool({}), "name"],
  ])
    await expect(request()).rejects.toMatchObject({
      code: -32602,
      message: expect.stringContaining(field),
    });
});
