import { randomUUID } from "node:crypto";
import type { ToolSettings } from "@codelens/tools/settings";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  type CallToolResult,
  CancelTaskRequestSchema,
  ErrorCode,
  GetTaskPayloadRequestSchema,
  GetTaskRequestSchema,
  ListTasksRequestSchema,
  McpError,
  type Notification,
  RELATED_TASK_META_KEY,
  type Task,
} from "@modelcontextprotocol/sdk/types.js";
import { invalidParams } from "./validation.js";

const MAX_TASKS = 10_000;
const PAGE_SIZE = 100;
const MAX_TIMER_MS = 2 ** 31 - 1;

export type Meta = NonNullable<Notification["params"]>["_meta"];

interface Entry {
  task: Task;
  /** A sequence number, used as the list cursor since it stays valid after the task expires. */
  number: number;
  result: Promise<CallToolResult>;
  cancel(why: string): void;
  expiry: NodeJS.Timeout;
}

/** The `_meta` that links a message to its task. */
const metaOf = (taskId: string): Meta => ({ [RELATED_TASK_META_KEY]: { taskId } });

export type Tasks = ReturnType<typeof serveTasks>;

/** The SDK's task store neither aborts a cancelled task nor answers `tasks/result` before a poll. */
export function serveTasks(server: Server, settings: ToolSettings) {
  const entries = new Map<string, Entry>();
  let started = 0;

  function find(taskId: string): Entry {
    const entry = entries.get(taskId);
    if (entry) return entry;
    throw invalidParams("Task not found. It may have expired.");
  }

  function drop(taskId: string, why: string): void {
    const entry = find(taskId);
    entry.cancel(why);
    clearTimeout(entry.expiry);
    entries.delete(taskId);
  }

  server.setRequestHandler(GetTaskRequestSchema, ({ params }) => ({ ...find(params.taskId).task }));

  server.setRequestHandler(GetTaskPayloadRequestSchema, async ({ params: { taskId } }) => ({
    ...(await find(taskId).result),
    _meta: metaOf(taskId),
  }));

  server.setRequestHandler(CancelTaskRequestSchema, ({ params }) => {
    const { task, cancel } = find(params.taskId);
    if (task.status !== "working") {
      throw invalidParams(`The task is already ${task.status}, and cannot be cancelled.`);
    }
    cancel("Cancelled by the client.");
    return { ...task };
  });

  server.setRequestHandler(ListTasksRequestSchema, ({ params }) => {
    const cursor = params?.cursor ?? "0";
    if (!/^\d+$/.test(cursor)) throw invalidParams("The cursor is not one of ours.");
    const rest = [...entries.values()].filter(({ number }) => number > Number(cursor));
    const page = rest.slice(0, PAGE_SIZE);
    const more = rest.length > PAGE_SIZE && { nextCursor: String(page.at(-1)?.number) };
    return { tasks: page.map(({ task }) => task), ...more };
  });

  return {
    start(
      work: (signal: AbortSignal, meta: Meta) => Promise<CallToolResult>,
      whenCancelled: CallToolResult,
      wanted?: number | null,
    ): Task {
      if (entries.size >= MAX_TASKS) {
        throw new McpError(
          ErrorCode.InvalidRequest,
          `There are ${MAX_TASKS} tasks already. Ask for a shorter ttl.`,
        );
      }
      const asked = wanted && wanted > 0 ? wanted : settings.TASK_TTL_MS;
      const ttl = Math.min(asked, settings.MAX_TASK_TTL_MS || MAX_TIMER_MS);
      const now = new Date().toISOString();
      const taskId = randomUUID();
      const task: Task = {
        taskId,
        status: "working",
        ttl,
        createdAt: now,
        lastUpdatedAt: now,
        pollInterval: settings.TASK_POLL_INTERVAL_MS,
      };
      const controller = new AbortController();
      let settle: (result: CallToolResult) => void;
      const result = new Promise<CallToolResult>((resolve) => {
        settle = resolve;
      });
      const end = (status: Task["status"], outcome: CallToolResult, statusMessage?: string) => {
        if (task.status !== "working") return;
        Object.assign(task, { status, statusMessage, lastUpdatedAt: new Date().toISOString() });
        settle(outcome);
        server
          .notification({ method: "notifications/tasks/status", params: { ...task } })
          .catch(() => {});
      };
      entries.set(taskId, {
        task,
        number: ++started,
        result,
        cancel(why) {
          end("cancelled", whenCancelled, why);
          controller.abort();
        },
        expiry: setTimeout(() => drop(taskId, "Its time to live ran out."), ttl).unref(),
      });
      // Deferred, so that the client gets the task's id before any of its notifications.
      setImmediate(async () => {
        const outcome = await work(controller.signal, metaOf(taskId));
        if (outcome.isError) end("failed", outcome, "The tool gave an error; tasks/result has it.");
        else end("completed", outcome);
      });
      return { ...task };
    },

    close() {
      for (const taskId of [...entries.keys()]) drop(taskId, "The connection closed.");
    },
  };
}
