import { parentPort } from "node:worker_threads";
import { type Job, parseFile } from "./parse-file.js";

let queue = Promise.resolve();

// One at a time and in order, so that after a crash the pool knows which file caused it.
parentPort?.on("message", (job: Job) => {
  queue = queue.then(async () => parentPort?.postMessage(await parseFile(job)));
  queue.catch(() => process.exit(1));
});
