import { request } from "node:http";
import { pathToFileURL } from "node:url";
import { createRepo, replies, startGemini } from "@codelens/testing";
import { connectClient, INITIALIZE, spawnMcp } from "@codelens/testing/mcp";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, it } from "vitest";

async function serve(args = [], env = {}) {
  const repo = createRepo({}).write({ "a.js": "a\n" });
  const server = spawnMcp(["--http", "--port", "0", ...args], { cwd: repo.root, env });
  await expect.poll(server.stderr).toContain("Listening on http://127.0.0.1:");
  const url = new URL(/http\S+/.exec(server.stderr())[0]);
  const statusWith = (more) =>
    new Promise((resolve, reject) => {
      const headers = {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        ...more,
      };
      request(url, { method: "POST", headers }, (response) => resolve(response.resume().statusCode))
        .on("error", reject)
        .end(JSON.stringify(INITIALIZE));
    });
  return {
    ...server,
    url,
    statusWith,
    connect: (options) => connectClient(new StreamableHTTPClientTransport(url), options),
  };
}

it("serves several clients, each with its own current file and root", async () => {
  const { connect } = await serve();
  const other = createRepo({}).write({ "b.js": "b\n" });
  const first = await connect();
  const second = await connect({
    capabilities: { roots: {} },
    prepare: (client) =>
      client.setRequestHandler(ListRootsRequestSchema, () => ({
        roots: [{ uri: pathToFileURL(other.root).href }],
      })),
  });
  expect((await first.call("load_file", { filePath: "a.js" })).json.ok).toBe(true);
  expect((await second.call("detect_code_smells")).error.code).toBe("E_NO_FILE");
  expect((await second.call("review_changes")).json.files).toMatchObject([{ path: "b.js" }]);
});

it("keeps a slow call for its own session, and stops it when that ends", async () => {
  const gemini = await startGemini(replies.stall);
  const { connect } = await serve([], { ...gemini.env, CODELENS_STILL_RUNNING_MS: "100" });
  const clients = [await connect(), await connect()];
  for (const [index, { call }] of clients.entries()) {
    expect((await call("web_search", { query: "a" })).error.code).toBe("E_STILL_RUNNING");
    await expect.poll(() => gemini.requests.length).toBe(index + 1);
  }
  await clients[0].client.transport.terminateSession();
  await gemini.requests[0].closed;
  expect((await clients[1].call("web_search", { query: "a" })).error.code).toBe("E_STILL_RUNNING");
  expect(gemini.requests).toHaveLength(2);
});

it("checks Host, Origin and the session", async () => {
  const { statusWith } = await serve(["--allowed-hosts", "Review.example"]);
  const cases = [
    [{ origin: "http://localhost:5173" }, 200],
    [{ host: "review.example:80" }, 200],
    [{ host: "other.example" }, 403],
    [{ host: "localhost.other.example" }, 403],
    [{ origin: "https://other.example" }, 403],
    [{ origin: "null" }, 403],
    [{ "mcp-session-id": "ended" }, 404],
  ];
  for (const [headers, status] of cases)
    expect([headers, await statusWith(headers)]).toEqual([headers, status]);
});

it("needs the bearer token once one is set", async () => {
  const { statusWith } = await serve([], { CODELENS_HTTP_TOKEN: "right" });
  const given = [{}, { authorization: "Bearer wrong" }, { authorization: "Bearer right" }];
  expect(await Promise.all(given.map(statusWith))).toEqual([401, 401, 200]);
});

it("makes room for new clients when old ones have left without a word", async () => {
  const { statusWith, connect } = await serve();
  for (let count = 0; count < 210; count++) await statusWith({});
  expect((await connect()).tools[0].name).toBe("review_changes");
});

it("says so when the port is taken", async () => {
  const { url } = await serve();
  expect(await spawnMcp(["--http", "--port", url.port]).ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("EADDRINUSE"),
  });
});

it.runIf(process.platform !== "win32")(
  "exits with 0 on SIGTERM, with a client connected",
  async () => {
    const { child, ended, connect } = await serve();
    await connect();
    child.kill("SIGTERM");
    expect((await ended).code).toBe(0);
  },
);
