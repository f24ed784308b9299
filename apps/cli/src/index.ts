#!/usr/bin/env node
import { setEnvironmentData } from "node:worker_threads";
import { version } from "../package.json";

const args = process.argv.slice(2);
// Scripts and editors ask for the version often, and it needs nothing else loaded.
if (args.length === 1 && ["--version", "-v", "-V", "version"].includes(args[0] as string)) {
  process.stdout.write(`${version}\n`);
} else {
  // The bundle's loader tunes V8 for a short run.
  setEnvironmentData("command", args[0]);
  import("./run.js").then(async ({ run }) => {
    process.exitCode = await run(args, version);
    // Once all output is written, this skips the orderly release of the heap.
    process.once("beforeExit", () => process.exit());
  });
}
