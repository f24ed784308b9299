import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Job, ParsedFile } from "./parse-file.js";

const MAX_WORKERS = 6;
/** Starting a thread and compiling its code takes about as long as parsing this much. */
const CHARS_PER_WORKER = 400_000;
/** The main thread and V8's compiler keep one core busy, so only this much work earns it a worker. */
const CHARS_FOR_LAST_CORE = 8_000_000;
/** Jobs sent ahead, so that a thread never waits for the main one. */
const AHEAD = 300;
/** Counted one by one, so that a pause of the whole process is not held against a file. */
const MAX_SECONDS = 20;
/** A server reviews again after each edit, and a warm thread parses several times as fast as a new one. */
const IDLE_MS = 15 * 60_000;

interface Task {
  job: Job;
  resolve(result: ParsedFile): void;
  reject(error: Error): void;
}

interface Lane {
  worker: Worker;
  tasks: Task[];
  timer?: NodeJS.Timeout;
}

/**
 * Parses on worker threads. A grammar that crashes leaves its WASM memory unusable, and one that
 * loops cannot be interrupted, so even a single file is parsed where it can be thrown away.
 */
export class ParsePool {
  private readonly lanes = new Set<Lane>();
  private waiting: Task[] = [];
  private charsSinceIdle = 0;

  parse(job: Job): Promise<ParsedFile> {
    this.charsSinceIdle += job.text.length;
    return new Promise((resolve, reject) => {
      this.waiting.push({ job, resolve, reject });
      this.dispatch();
    });
  }

  /** Starts a thread ahead of the first job. It does not keep the process running. */
  startEarly(): void {
    if (this.lanes.size === 0) this.watch(this.start());
  }

  async close(): Promise<void> {
    const lanes = [...this.lanes];
    const unfinished = [
      ...this.waiting.splice(0),
      ...lanes.flatMap((lane) => lane.tasks.splice(0)),
    ];
    for (const { reject } of unfinished)
      reject(new DOMException("Parsing was stopped.", "AbortError"));
    await Promise.all(lanes.map((lane) => this.retire(lane)));
  }

  private dispatch(): void {
    const cores = availableParallelism() - Number(this.charsSinceIdle < CHARS_FOR_LAST_CORE);
    const most =
      Math.min(MAX_WORKERS, cores, Math.ceil(this.charsSinceIdle / CHARS_PER_WORKER)) || 1;
    while (this.waiting.length > 0) {
      if (this.lanes.size < most) this.start();
      const lane = [...this.lanes].reduce((a, b) => (b.tasks.length < a.tasks.length ? b : a));
      if (lane.tasks.length >= AHEAD) return;
      const task = this.waiting.shift() as Task;
      if (lane.tasks.push(task) === 1) this.watch(lane);
      lane.worker.postMessage(task.job);
    }
  }

  private start(): Lane {
    const worker = new Worker(new URL("./parse-worker.js", import.meta.url), {
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 1024 },
    });
    const lane: Lane = { worker, tasks: [] };
    this.lanes.add(lane);
    worker.on("message", (result: ParsedFile) => {
      if (!this.lanes.has(lane)) return;
      lane.tasks.shift()?.resolve(result);
      this.watch(lane);
      this.dispatch();
    });
    let cause = new Error("The parser's thread ended.");
    worker.on("error", (error: Error) => {
      cause = error;
    });
    // Unlike `error`, this comes after the last message.
    worker.on("exit", () => this.recover(lane, cause));
    return lane;
  }

  private watch(lane: Lane): void {
    clearTimeout(lane.timer);
    if (lane.tasks.length > 0) {
      lane.worker.ref();
      let seconds = 0;
      lane.timer = setInterval(
        () => ++seconds >= MAX_SECONDS && this.recover(lane, new Error("Parsing took too long.")),
        1000,
      );
      return;
    }
    lane.worker.unref();
    if (this.waiting.length === 0 && [...this.lanes].every(({ tasks }) => tasks.length === 0))
      this.charsSinceIdle = 0;
    lane.timer = setTimeout(() => this.retire(lane), IDLE_MS).unref();
  }

  private recover(lane: Lane, cause: Error): void {
    if (!this.lanes.has(lane)) return;
    void this.retire(lane);
    const [culprit, ...rest] = lane.tasks;
    this.waiting = [...rest, ...this.waiting];
    // If it fails even unparsed, the fault is the thread's and not the file's.
    if (culprit?.job.issue) culprit.reject(cause);
    else if (culprit)
      this.waiting.unshift({ ...culprit, job: { ...culprit.job, issue: "parser-crash" } });
    this.dispatch();
  }

  private retire(lane: Lane): Promise<number> {
    clearTimeout(lane.timer);
    this.lanes.delete(lane);
    return lane.worker.terminate();
  }
}
