import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { version } from "../../package.json";

/** Starts the server, for a host that speaks no MCP itself. */
export async function connect(launch: { command: string; args: string[]; cwd: string }) {
  const client = new Client({ name: "codelens-bridge", version });
  // This client waits as long as there is progress.
  const env = { CODELENS_STILL_RUNNING_MS: "0", ...process.env } as Record<string, string>;
  // The server's log would be written over the host's screen.
  await client.connect(new StdioClientTransport({ ...launch, env, stderr: "ignore" }));
  return {
    tools: (await client.listTools()).tools,
    close: () => client.close(),
    async call(name: string, input: Record<string, unknown>, signal?: AbortSignal) {
      // Asking for progress keeps a long review from timing out.
      const options = { signal, onprogress() {}, resetTimeoutOnProgress: true };
      const request = { name, arguments: input };
      const reply = (await client.callTool(request, undefined, options)) as CallToolResult;
      const text = reply.content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
      if (reply.isError) throw new Error(text);
      return text;
    },
  };
}
