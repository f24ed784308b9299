#!/usr/bin/env node
import { version } from "../package.json";

const args = process.argv.slice(2);
// Scripts and editors ask for the version often, and it needs nothing else loaded.
if (args.length === 1 && ["--version", "-v", "-V", "version"].includes(args[0] as string)) {
  process.stdout.write(`${version}\n`);
} else {
  import("./run.js").then(async ({ run }) => {
    process.exitCode = await run(args, version);
  });
}
