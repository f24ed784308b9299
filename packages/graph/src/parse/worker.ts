import { parentPort } from "node:worker_threads";
import { noFacts } from "../facts/facts.js";
import { subWordWriter } from "../text/words.js";
import { factReader } from "./grammars.js";
import { type Job, pack } from "./parsed-file.js";

const read = factReader();
const toTerms = subWordWriter();
let queue = Promise.resolve();

// One at a time and in order, so that after a crash the pool knows which file caused it.
parentPort?.on("message", (job: Job) => {
  queue = queue.then(async () => {
    const reading = job.issue
      ? { facts: noFacts(job.issue) }
      : await read(job.path, job.text, job.withShapes);
    parentPort?.postMessage(pack(job, reading, toTerms));
  });
  queue.catch(() => process.exit(1));
});
