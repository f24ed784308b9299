import type { Session } from "@codelens/tools/catalogue";
import type { ToolSettings } from "@codelens/tools/settings";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import type { jsonSchemaValidator } from "@modelcontextprotocol/sdk/validation";
import instructions from "../../guides/instructions.md";
import type { Backend } from "../backend/backend.js";
import { logToStderr } from "../command-line/log.js";
import { CheckingServer } from "./checking-server.js";
import { serveGuides } from "./guides.js";
import { serveLogging } from "./logging.js";
import { type FindRoots, rootFinder } from "./roots.js";
import { serveTasks } from "./tasks.js";
import { serveTools } from "./tools.js";

export interface ServerOptions {
  version: string;
  settings: ToolSettings;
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

export type Connect = () => Promise<Backend & { session: Session }>;

/** The SDK's own takes long to set up, and serves only elicitation, which this server never starts. */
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
  const server = new CheckingServer(
    { name: "codelens", title: "CodeLens", version: options.version },
    { capabilities, instructions, jsonSchemaValidator: NO_VALIDATOR },
  );
  let session: Session | undefined;
  const connect: Connect = async () => {
    const backend = await options.backend();
    session ??= backend.openSession((subject) => announce(`internal://${subject}/current`));
    return { ...backend, session };
  };
  const announce = serveGuides(server, connect);
  const tasks = serveTasks(server, options.settings);
  const roots = rootFinder(server, options);
  serveTools(server, { connect, tasks, roots, log: serveLogging(server) });
  server.oninitialized = () => {
    indexInBackground(server, roots, options).catch((error: Error) => {
      // Closing the connection may be what stopped it.
      if (server.transport) logToStderr(`The code was not indexed. ${error.message}`);
    });
  };

  server.onerror = (error) => logToStderr(error.message);
  server.onclose = () => {
    tasks.close();
    session?.diff.clear();
    session?.file.clear();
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
