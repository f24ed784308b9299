import { setMaxListeners } from "node:events";
import { isDeepStrictEqual } from "node:util";
import { parseArguments } from "./arguments.js";
import { callTool, cancelledOutcome, failedOutcome, type Outcome } from "./call-tool.js";
import type { Session } from "./session.js";
import { allUnchanged, type CallOptions, type Check, type Tool } from "./tool.js";
import { ToolError } from "./tool-error.js";

// Many hosts stop a call after a minute, whatever its progress. So a slow call answers "still
// running" and goes on, and the same call made again rejoins it.

type Progress = Parameters<NonNullable<CallOptions["onProgress"]>>[0];

/** One execution of a tool, which may outlast the request that started it. */
interface Run {
  outcome: Promise<Outcome>;
  controller: AbortController;
  startedAt: number;
  /** The requests that wait for it now. */
  waiters: Set<CallOptions>;
  progress?: Progress;
  roots?: string[];
  checks: Check[];
  /** Whether it took the place of a run whose input had changed. */
  isRestart: boolean;
  /** Set once a request has left it running. */
  key?: string;
  expiry?: NodeJS.Timeout;
}

/** Calls tools for one connection. */
export function slowCalls(session: Session) {
  const left = new Map<string, Run>();

  function start(tool: Tool, args: Record<string, unknown>, first: CallOptions, isRestart = false) {
    const state: Omit<Run, "outcome"> = {
      controller: new AbortController(),
      startedAt: Date.now(),
      waiters: new Set([first]),
      checks: [],
      isRestart,
    };
    // Each git process of a call listens to it.
    setMaxListeners(0, state.controller.signal);
    const outcome = callTool(tool, args, session, {
      signal: state.controller.signal,
      async roots() {
        state.roots ??= await first.roots();
        return state.roots;
      },
      onProgress(progress) {
        state.progress = progress;
        for (const waiter of state.waiters) waiter.onProgress?.(progress);
      },
      onLog: first.onLog,
      onRead: (isUnchanged) => void state.checks.push(isUnchanged),
    });
    return Object.assign(state, { outcome });
  }

  function forget(run: Run): void {
    clearTimeout(run.expiry);
    if (run.key && left.get(run.key) === run) left.delete(run.key);
  }

  function stop(run: Run): void {
    forget(run);
    run.controller.abort();
  }

  /** Keeps a run for the next call with this key, and stops it if none comes. */
  function leave(run: Run, key: string): void {
    // Two equal calls were made at once, and the next can rejoin only one.
    if ((left.get(key) ?? run) !== run) {
      if (run.waiters.size === 0) stop(run);
      return;
    }
    left.set(key, Object.assign(run, { key }));
    clearTimeout(run.expiry);
    if (run.waiters.size === 0)
      run.expiry = setTimeout(() => stop(run), session.runtime.settings.TASK_TTL_MS).unref();
  }

  /** `waitMs` is how long the request may take. With 0 it waits for the end. */
  async function call(
    tool: Tool,
    args: Record<string, unknown>,
    request: CallOptions,
    waitMs: number,
  ): Promise<Outcome> {
    if (request.signal?.aborted) return cancelledOutcome(tool);
    const keyOf = () => `${tool.name} ${JSON.stringify(parseArguments(tool, args))}`;
    const limit = waitLimit(waitMs, request.signal);
    const earlier = left.size > 0 ? left.get(keyOf()) : undefined;
    let run: Run = earlier ?? start(tool, args, request);
    let warning: string | undefined;
    if (earlier) {
      clearTimeout(earlier.expiry);
      earlier.waiters.add(request);
      // The check may outlast the wait. Giving it up each time would never give the result.
      const isCurrent = await Promise.race([isUnchanged(earlier, request), limit.cancelled]);
      // Starting again each time would never end while somebody keeps editing.
      if (isCurrent === false && !earlier.isRestart) {
        earlier.waiters.delete(request);
        if (earlier.waiters.size === 0) stop(earlier);
        else forget(earlier);
        run = start(tool, args, request, true);
      } else {
        warning = ageWarning(tool, earlier, isCurrent);
        if (earlier.progress) request.onProgress?.(earlier.progress);
      }
    }
    const outcome = await Promise.race([run.outcome, limit.timeUp, limit.cancelled]);
    limit.clear();
    run.waiters.delete(request);
    if (request.signal?.aborted) {
      if (run.waiters.size === 0) stop(run);
      return cancelledOutcome(tool);
    }
    if (!outcome) {
      leave(run, keyOf());
      return stillRunning(tool, run, earlier !== undefined && run !== earlier);
    }
    forget(run);
    return warning ? outcome.withWarning(warning) : outcome;
  }

  return {
    call,
    close() {
      for (const run of left.values()) stop(run);
    },
  };
}

function waitLimit(waitMs: number, signal?: AbortSignal) {
  const finished = new AbortController();
  const timeUp = new Promise<undefined>((resolve) => {
    const timer = waitMs > 0 ? setTimeout(() => resolve(undefined), waitMs) : undefined;
    finished.signal.addEventListener("abort", () => clearTimeout(timer));
  });
  const cancelled = new Promise<undefined>((resolve) =>
    signal?.addEventListener("abort", () => resolve(undefined), { signal: finished.signal }),
  );
  return { timeUp, cancelled, clear: () => finished.abort() };
}

async function isUnchanged({ roots, checks }: Run, request: CallOptions): Promise<boolean> {
  if (roots && !isDeepStrictEqual(roots, await request.roots())) return false;
  return allUnchanged(checks);
}

const secondsOf = ({ startedAt }: Run) => Math.round((Date.now() - startedAt) / 1000);

function ageWarning(tool: Tool, run: Run, isCurrent?: boolean): string | undefined {
  const asItWas = `is about the files as they were ${secondsOf(run)} s ago, when the call began`;
  if (!isCurrent) return `Out of date: this ${asItWas}. They have changed since, so call again.`;
  // Some tools, such as the graph's, read the workspace and leave no check.
  return tool.work === "quick" && run.checks.length === 0 ? `This ${asItWas}.` : undefined;
}

function stillRunning(tool: Tool, run: Run, hasRestarted: boolean): Outcome {
  const sentences = [
    `Still running after ${secondsOf(run)} s${run.progress ? ` (${run.progress.message})` : ""}, so there is no result yet.`,
    hasRestarted && "The files had changed, so it started again.",
    `Call ${tool.name} again now with the same arguments: that waits for this same work, and costs nothing more.`,
  ];
  const message = sentences.filter(Boolean).join(" ");
  return failedOutcome(tool, new ToolError("busy", message, { code: "E_STILL_RUNNING" }));
}
