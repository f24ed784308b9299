#!/usr/bin/env node
import { takeEnvironment } from "@codelens/tools/settings";
import { logToStderr, UsageError } from "./command-line/flags.js";
import { serve } from "./serve.js";

/** Time for cancelled work to close its connections. */
const EXIT_GRACE_MS = 1000;

async function main(): Promise<void> {
  // Stdout carries the protocol alone, whatever a dependency prints.
  console.log = console.info = console.debug = console.error;
  const { argv, stdin, stdout, stderr } = process;
  stderr.on("error", () => {});
  const env = takeEnvironment(process.env);
  const service = await serve(argv.slice(2), { env, startFolder: ".", stdin, stdout });
  if (!service) return;
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, service.stop);
  await service.stopped;
  setTimeout(() => process.exit(0), EXIT_GRACE_MS).unref();
  await service.close();
}

main().catch((error: Error) => {
  logToStderr(error.message);
  process.exitCode = error instanceof UsageError ? 2 : 1;
});
