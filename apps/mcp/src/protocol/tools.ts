import { setTimeout as sleep } from "node:timers/promises";
import type { CallOptions, Outcome } from "@codelens/tools/catalogue";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  type LoggingLevel,
  LoggingLevelSchema,
  McpError,
  type ProgressToken,
  type RequestId,
  SetLevelRequestSchema,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import type { FindRoots } from "./roots.js";
import type { Connect } from "./server.js";
import type { Meta, Tasks } from "./tasks.js";
import { invalidParams } from "./validation.js";

/** Clients give up on a call that is silent for a minute. */
const HEARTBEAT_MS = 10_000;
/** The SDK's client drops a notification that arrives in one read with the result. */
const LAST_PROGRESS_GAP_MS = 10;

export function serveTools(server: Server, connect: Connect, tasks: Tasks, roots: FindRoots): void {
  const log = serveLogging(server);

  server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: (await connect()).listing as Tool[],
  }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
    const backend = await connect();
    const { tool, isOff, whyUnlisted } = backend.find(params.name);
    const whyOff = isOff ? whyUnlisted : undefined;
    if (!tool)
      throw invalidParams(`There is no tool ${params.name.slice(0, 100)}. List the tools.`);
    if (whyOff && !params.task) return { isError: true, content: [{ type: "text", text: whyOff }] };

    const run = async (
      signal: AbortSignal,
      meta?: Meta,
      request?: RequestId,
    ): Promise<CallToolResult> => {
      const progress = progressSender(server, params._meta?.progressToken, request, signal, meta);
      const options: CallOptions = {
        signal,
        roots: () => roots(request),
        onProgress: progress?.send,
        onLog: (level, message) => log(level, tool.name, message, meta),
      };
      // A task has no request to time out.
      const waitMs = params.task ? 0 : backend.session.runtime.settings.CODELENS_STILL_RUNNING_MS;
      const outcome = await backend.calls.call(tool, params.arguments ?? {}, options, waitMs);
      await progress?.end();
      log(outcome.error ? "warning" : "debug", tool.name, outcome.error?.message ?? "Done.", meta);
      return toResult(outcome);
    };
    if (!params.task) return run(extra.signal, undefined, extra.requestId);

    if (whyOff || tool.work === "quick") {
      throw new McpError(
        ErrorCode.MethodNotFound,
        whyOff ?? `${tool.name} answers at once, and cannot be a task.`,
      );
    }
    // Caches the roots now: the client can be asked for them only while this request is open.
    await roots(extra.requestId);
    extra.signal.throwIfAborted();
    return { task: tasks.start(run, toResult(backend.cancelledOutcome(tool)), params.task.ttl) };
  });
}

function toResult({ text, data, structured, isError }: Outcome): CallToolResult {
  return {
    content: [{ type: "text", text }],
    ...(structured && { structuredContent: data as Record<string, unknown> }),
    ...(isError && { isError }),
  };
}

function progressSender(
  server: Server,
  progressToken: ProgressToken | undefined,
  relatedRequestId: RequestId | undefined,
  signal: AbortSignal,
  _meta: Meta,
) {
  if (progressToken === undefined) return undefined;
  let last = { progress: -1, total: 1, message: "" };
  const send: CallOptions["onProgress"] = (next) => {
    if (next.progress <= last.progress || next.progress > next.total || signal.aborted) return;
    last = next;
    const notification = {
      method: "notifications/progress",
      params: { ...next, progressToken, _meta },
    };
    server.notification(notification, { relatedRequestId }).catch(() => {});
  };
  // The protocol requires progress to increase with each notification.
  const heartbeat = setInterval(
    () => send({ ...last, progress: last.progress + 0.001 }),
    HEARTBEAT_MS,
  );
  return {
    send,
    end() {
      clearInterval(heartbeat);
      return sleep(LAST_PROGRESS_GAP_MS);
    },
  };
}

/** Until the client sets a level it is `info`, where the SDK would send everything. */
function serveLogging(server: Server) {
  const rank = (level: LoggingLevel) => LoggingLevelSchema.options.indexOf(level);
  let least: LoggingLevel = "info";
  server.setRequestHandler(SetLevelRequestSchema, ({ params }) => {
    least = params.level;
    return {};
  });
  return (level: LoggingLevel, logger: string, data: string, _meta?: Meta) => {
    if (rank(level) >= rank(least))
      server.sendLoggingMessage({ level, logger, data, _meta }).catch(() => {});
  };
}
