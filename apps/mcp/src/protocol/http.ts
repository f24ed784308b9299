import { randomUUID } from "node:crypto";
import { once } from "node:events";
import {
  createServer as createHttpServer,
  type IncomingMessage,
  type ServerResponse,
} from "node:http";
import type { AddressInfo } from "node:net";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { logToStderr, UsageError } from "../command-line/flags.js";
import { type HttpOptions, isLoopback, refusalOf } from "../command-line/http-access.js";
import { createServer, type ServerOptions, type Service } from "./server.js";

const MAX_SESSIONS = 200;
const MAX_IDLE_MS = 60 * 60 * 1000;
const MAX_BODY_BYTES = 10 * 1024 * 1024;

interface Client {
  transport: StreamableHTTPServerTransport;
  openRequests: number;
  lastSeen: number;
}

export async function serveHttp(options: ServerOptions, http: HttpOptions): Promise<Service> {
  const clients = new Map<string, Client>();
  const idle = () =>
    [...clients.values()]
      .filter(({ openRequests }) => openRequests === 0)
      .sort((a, b) => a.lastSeen - b.lastSeen);

  /** The client is stored only once it has sent `initialize`. The transport refuses any other first request. */
  async function openClient(): Promise<Client | undefined> {
    // Many clients never end their session, so the longest idle one is evicted.
    if (clients.size >= MAX_SESSIONS) await idle()[0]?.transport.close();
    if (clients.size >= MAX_SESSIONS) return undefined;
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void clients.set(id, client),
      maxRequestBodySize: MAX_BODY_BYTES,
    });
    const client: Client = { transport, openRequests: 0, lastSeen: Date.now() };
    transport.onclose = () => clients.delete(transport.sessionId ?? "");
    await createServer({ ...options, ignoreClientRoots: !isLoopback(http.host) }).connect(
      transport,
    );
    return client;
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const refusal = refusalOf(request.headers, http);
    if (refusal) return refuse(response, refusal.status, refusal.message);
    if (!/^\/(mcp\/?)?(\?|$)/.test(request.url ?? ""))
      return refuse(response, 404, "The server is at /mcp.");
    const id = request.headers["mcp-session-id"];
    const client = id ? clients.get(String(id)) : await openClient();
    if (!client) {
      return id
        ? refuse(response, 404, "The session has ended. Initialize again.")
        : refuse(response, 503, `There are ${MAX_SESSIONS} clients already.`);
    }
    client.openRequests++;
    response.once("close", () => {
      client.openRequests--;
      client.lastSeen = Date.now();
    });
    await client.transport.handleRequest(request, response);
  }

  const listener = createHttpServer((request, response) =>
    handle(request, response).catch((error: Error) => {
      logToStderr(error.message);
      response.destroy();
    }),
  );
  await once(listener.listen(http.port, http.host.replace(/^\[|\]$/g, "")), "listening").catch(
    (error) => {
      throw new UsageError(
        `Cannot listen on ${http.host}:${http.port} (${error.code}). Choose another --port or --host.`,
      );
    },
  );
  const { address, family, port } = listener.address() as AddressInfo;
  logToStderr(`Listening on http://${family === "IPv6" ? `[${address}]` : address}:${port}/mcp`);
  setInterval(() => {
    for (const { transport, lastSeen } of idle())
      if (Date.now() - lastSeen > MAX_IDLE_MS) transport.close();
  }, 60_000).unref();

  return {
    stopped: once(listener, "close"),
    stop() {
      for (const { transport } of clients.values()) transport.close();
      listener.close().closeAllConnections();
    },
  };
}

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, {
    "content-type": "application/json",
    ...(status === 401 && { "www-authenticate": "Bearer" }),
  });
  response.end(JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: -32000, message } }));
}
