import type { Readable, Writable } from "node:stream";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { createServer, type ServerOptions, type Service } from "./server.js";

/** After the end of input, for the answers that a script still wants. */
const LAST_ANSWERS_MS = 1500;

export interface Stdio {
  stdin: Readable;
  stdout: Writable;
}

export async function serveStdio(
  options: ServerOptions,
  { stdin, stdout }: Stdio,
): Promise<Service> {
  const server = createServer(options);
  const transport = new StdioServerTransport(stdin, stdout);
  const stopped = new Promise<void>((resolve) => {
    transport.onclose = resolve;
  });
  const stop = () => void server.close();
  // Many large answers may each wait for the pipe to drain.
  stdout.setMaxListeners(0).on("error", stop);
  stdin.once("end", () => setTimeout(stop, LAST_ANSWERS_MS).unref());
  await server.connect(transport);
  return { stop, stopped };
}
