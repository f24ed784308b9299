import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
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

export function startMcp({
  args = ["--toolsets", "all"],
  cwd = scratchFolder(),
  env,
  command,
  ...options
} = {}) {
  const start = command
    ? { command, args }
    : { command: process.execPath, args: [MCP_BUNDLE, ...args] };
  return connectClient(new StdioClientTransport({ ...start, cwd, env: environment(env) }), options);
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
