import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { cleanEnvironment, onCleanUp, scratchFolder } from "./scratch.js";

/** The server as it is installed. */
export const MCP_BUNDLE = join(import.meta.dirname, "../../dist/codelens-mcp.js");

export const INITIALIZE = {
  jsonrpc: "2.0",
  id: 0,
  method: "initialize",
  params: {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "test", version: "1" },
  },
};

const environment = (env) => ({ ...cleanEnvironment(), CODELENS_HOME: scratchFolder(), ...env });

/** The official client. It has listed the tools, so it checks each result against its output schema. */
export async function connectClient(transport, { capabilities = {}, prepare } = {}) {
  const client = new Client({ name: "test", version: "1" }, { capabilities });
  const notifications = [];
  client.fallbackNotificationHandler = async (notification) =>
    void notifications.push(notification);
  prepare?.(client);
  await client.connect(transport);
  onCleanUp(() => client.close());
  const { tools } = await client.listTools();

  async function call(name, args = {}, options = undefined) {
    const reply = await client.callTool({ name, arguments: args }, undefined, options);
    const [{ text }] = reply.content;
    const json = reply.structuredContent ?? (/^[[{]/.test(text) ? JSON.parse(text) : undefined);
    return { ...reply, text, json, result: json?.result, error: json?.error };
  }
  return { client, tools, notifications, call };
}

/** Node, git and other programs read these from the process, so a server with one needs its own. */
const READ_FROM_PROCESS = /^(PATH|HOME|USERPROFILE|TMPDIR|XDG_.*|GIT_.*|NODE_.*|GOOGLE_APP.*)$/;

/** A server and its client. The server runs inside the test's process unless `command` or `env` rules that out. */
export async function startMcp({
  args = ["--toolsets", "all", "--auto-index", "never"],
  cwd = scratchFolder(),
  env = {},
  command,
  ownProcess = Object.keys(env).some((name) => READ_FROM_PROCESS.test(name)),
  ...options
} = {}) {
  const place = { cwd, env: environment(env) };
  if (!command && !ownProcess) return connectClient(await serveInProcess(args, place), options);
  const start = command
    ? { command, args }
    : { command: process.execPath, args: [MCP_BUNDLE, ...args] };
  return connectClient(new StdioClientTransport({ ...start, ...place }), options);
}

async function serveInProcess(args, { cwd, env }) {
  const { serve } = createRequire(import.meta.url)("../../dist/serve.js");
  const [stdin, stdout] = [new PassThrough(), new PassThrough()];
  const service = await serve(args, { env, startFolder: cwd, stdin, stdout });
  onCleanUp(() => {
    service.stop();
    return service.close();
  });
  // Both ends frame messages alike, and the client's class insists on starting a process.
  return new StdioServerTransport(stdout, stdin);
}

/** The server's process, with no client. */
export function spawnMcp(args = [], { cwd = scratchFolder(), env } = {}) {
  const child = spawn(process.execPath, [MCP_BUNDLE, ...args], { cwd, env: environment(env) });
  onCleanUp(() => child.kill("SIGKILL"));
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const ended = Promise.all([text(child.stdout), once(child, "close")]).then(
    ([stdout, [code]]) => ({ code, stdout, stderr }),
  );
  const send = (...messages) =>
    child.stdin.write(
      messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join(""),
    );
  return { child, ended, send, stderr: () => stderr };
}
