import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Job, ParsedFile } from "./worker.js";

const MAX_WORKERS = 6;
/** Starting a thread and compiling its code takes about as long as parsing this much. */
const CHARS_PER_WORKER = 400_000;
/** The main thread and V8's compiler keep one core busy, so the last core gets a worker only for this much text. */
const CHARS_FOR_LAST_CORE = 1_000_000;
/** Jobs sent ahead, so that a thread never waits for the main one. */
const AHEAD = 300;
/** Counted in ticks of a timer, so that a suspended process does not time a file out. */
const MAX_SECONDS = 20;
/** A server reviews again after each edit, and a warm thread parses several times as fast as a new one. */
const IDLE_MS = 15 * 60_000;
const SPARE_IDLE_MS = 2000;

interface Task {
  job: Job;
  signal?: AbortSignal;
  resolve(result: ParsedFile): void;
  reject(error: Error): void;
}

interface Thread {
  worker: Worker;
  tasks: Task[];
  timer?: NodeJS.Timeout;
}

/**
 * Parses on worker threads. A grammar that crashes leaves its WASM memory unusable, and one that
 * loops cannot be interrupted, so even a single file is parsed where it can be thrown away.
 */
class ParsePool {
  private readonly threads = new Set<Thread>();
  private waiting: Task[] = [];
  private charsSinceIdle = 0;
  private hasParsed = false;

  parse(job: Job, signal?: AbortSignal): Promise<ParsedFile> {
    this.charsSinceIdle += job.text.length;
    this.hasParsed = true;
    return new Promise((resolve, reject) => {
      // No review waits for a build of the index.
      this.waiting[job.withChunks ? "push" : "unshift"]({ job, signal, resolve, reject });
      this.dispatch();
    });
  }

  /** Starts a thread ahead of the first job. It does not keep the process running. */
  startEarly(): void {
    if (this.threads.size === 0) this.watch(this.start());
  }

  /** Has a thread that was started early load a grammar, and run its code once. */
  warmUp(path: string, text: string): void {
    if (this.hasParsed || this.threads.size === 0) return;
    this.parse({ path, text, withShapes: true }).catch(() => {});
  }

  private dispatch(): void {
    const cores = availableParallelism() - Number(this.charsSinceIdle < CHARS_FOR_LAST_CORE);
    const most =
      Math.min(MAX_WORKERS, cores, Math.ceil(this.charsSinceIdle / CHARS_PER_WORKER)) || 1;
    while (this.waiting.length > 0) {
      if (this.threads.size < most) this.start();
      const thread = [...this.threads].reduce((a, b) => (b.tasks.length < a.tasks.length ? b : a));
      if (thread.tasks.length >= AHEAD) return;
      const task = this.waiting.shift() as Task;
      if (task.signal?.aborted) {
        task.reject(task.signal.reason);
        continue;
      }
      if (thread.tasks.push(task) === 1) this.watch(thread);
      thread.worker.postMessage(task.job);
    }
  }

  private start(): Thread {
    const worker = new Worker(new URL("./parse-worker.js", import.meta.url), {
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 1024 },
    });
    const thread: Thread = { worker, tasks: [] };
    this.threads.add(thread);
    worker.on("message", (result: ParsedFile) => {
      if (!this.threads.has(thread)) return;
      thread.tasks.shift()?.resolve(result);
      this.watch(thread);
      this.dispatch();
    });
    let cause = new Error("The parser's thread ended.");
    worker.on("error", (error: Error) => {
      cause = error;
    });
    // Unlike `error`, this comes after the last message.
    worker.on("exit", () => this.recover(thread, cause));
    return thread;
  }

  private watch(thread: Thread): void {
    clearTimeout(thread.timer);
    if (thread.tasks.length > 0) {
      thread.worker.ref();
      let seconds = 0;
      thread.timer = setInterval(
        () => ++seconds >= MAX_SECONDS && this.recover(thread, new Error("Parsing took too long.")),
        1000,
      );
      return;
    }
    thread.worker.unref();
    if (this.waiting.length === 0 && [...this.threads].every(({ tasks }) => tasks.length === 0))
      this.charsSinceIdle = 0;
    const [first] = this.threads;
    const idleMs = thread === first ? IDLE_MS : SPARE_IDLE_MS;
    thread.timer = setTimeout(() => this.retire(thread), idleMs).unref();
  }

  private recover(thread: Thread, cause: Error): void {
    if (!this.threads.has(thread)) return;
    void this.retire(thread);
    const [failed, ...rest] = thread.tasks;
    this.waiting = [...rest, ...this.waiting];
    // If it fails even unparsed, the fault is the thread's and not the file's.
    if (failed?.job.issue) failed.reject(cause);
    else if (failed)
      this.waiting.unshift({ ...failed, job: { ...failed.job, issue: "parser-crash" } });
    this.dispatch();
  }

  private retire(thread: Thread): Promise<number> {
    clearTimeout(thread.timer);
    this.threads.delete(thread);
    return thread.worker.terminate();
  }
}

/** Starting and warming up a thread is much of a job's time, so the pool outlives its users. */
export const pool = new ParsePool();
