import type { Readable, Writable } from "node:stream";
import type { ToolSettings } from "@codelens/tools/settings";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { jsonSchemaValidator } from "@modelcontextprotocol/sdk/validation";
import type { Backend } from "../backend/backend.js";
import { logToStderr } from "../command-line/flags.js";
import { serveGuides } from "./guides.js";
import { type FindRoots, rootFinder } from "./roots.js";
import { serveTasks } from "./tasks.js";
import { serveTools } from "./tools.js";
import { ValidatingServer } from "./validation.js";

export interface ServerOptions {
  version: string;
  settings: ToolSettings;
  instructions: string;
  backend(): Promise<Backend>;
  cwd?: string;
  startFolder: string;
  autoIndex?: "missing" | "always";
  /** For a client on another machine, whose folders are not ours. */
  ignoreClientRoots?: boolean;
}

export interface Service {
  stop(): void;
  stopped: Promise<unknown>;
}

type Connection = ReturnType<Backend["openSession"]>;

export type Connect = () => Promise<Backend & Connection>;

/** The SDK's default validator is slow to create, and is only for elicitation, which is not used here. */
const NO_VALIDATOR: jsonSchemaValidator = {
  getValidator() {
    throw new Error("This server does not elicit.");
  },
};

/** The server of one client connection. */
export function createServer(options: ServerOptions): Server {
  const capabilities = {
    tools: {},
    prompts: {},
    resources: { subscribe: true },
    completions: {},
    logging: {},
    tasks: { list: {}, cancel: {}, requests: { tools: { call: {} } } },
  };
  const server = new ValidatingServer(
    { name: "codelens", title: "CodeLens", version: options.version },
    { capabilities, instructions: options.instructions, jsonSchemaValidator: NO_VALIDATOR },
  );
  let connection: Connection | undefined;
  const connect: Connect = async () => {
    const backend = await options.backend();
    connection ??= backend.openSession((subject) => announce(`internal://${subject}/current`));
    return { ...backend, ...connection };
  };
  const announce = serveGuides(server, connect);
  const tasks = serveTasks(server, options.settings);
  const roots = rootFinder(server, options);
  serveTools(server, connect, tasks, roots);
  server.oninitialized = () => {
    indexInBackground(server, roots, options).catch((error: Error) => {
      // After the connection has closed, the error is only the cancellation.
      if (server.transport) logToStderr(`The code was not indexed. ${error.message}`);
    });
  };

  server.onerror = (error) => logToStderr(error.message);
  server.onclose = () => {
    tasks.close();
    connection?.calls.close();
    connection?.session.diff.clear();
    connection?.session.file.clear();
  };
  return server;
}

async function indexInBackground(
  server: Server,
  roots: FindRoots,
  { autoIndex, cwd, backend }: ServerOptions,
) {
  // Over HTTP, a client can be asked for its roots only during a request of its own.
  const cannotAsk = !cwd && server.transport?.sessionId && server.getClientCapabilities()?.roots;
  if (!autoIndex || cannotAsk) return;
  const [root] = await roots();
  if (root) await (await backend()).prepareIndex(root, autoIndex);
}

/** How long to keep answering after stdin ends, for a script that pipes in its requests. */
const DRAIN_MS = 1500;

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
  stdin.once("end", () => setTimeout(stop, DRAIN_MS).unref());
  await server.connect(transport);
  return { stop, stopped };
}
