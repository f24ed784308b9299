#!/usr/bin/env node
import { placeholderWarnings, readToolSettings, takeEnvironment } from "@codelens/tools/settings";
import { version } from "../package.json";
import { backendLoader } from "./backend-loader.js";
import { HELP, readFlags, UsageError } from "./command-line/flags.js";
import { logToStderr } from "./command-line/log.js";
import { serveStdio } from "./protocol/stdio.js";

/** Time for cancelled work to close its connections. */
const EXIT_GRACE_MS = 1000;

async function main(): Promise<void> {
  const env = takeEnvironment(process.env);
  const flags = readFlags(process.argv.slice(2), env);
  if (flags.help || flags.version) {
    process.stdout.write(flags.help ? HELP : `${version}\n`);
    return;
  }
  // Stdout carries the protocol alone, whatever a dependency prints.
  console.log = console.info = console.debug = console.error;
  const { settings, warnings } = readToolSettings({ ...env, ...flags.variables });
  for (const warning of [...placeholderWarnings(env), ...warnings]) logToStderr(warning);

  const { toolsets, cwd, http } = flags;
  const backend = backendLoader({ env, settings, version, startedAt: new Date() }, toolsets);
  const autoIndex =
    toolsets.includes("graph") && flags.autoIndex !== "never" ? flags.autoIndex : undefined;
  const options = { version, settings, backend, cwd, autoIndex };
  const service = http
    ? await (await import("./protocol/http.js")).serveHttp(options, http)
    : await serveStdio(options);
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, service.stop);
  await service.stopped;
  setTimeout(() => process.exit(0), EXIT_GRACE_MS).unref();
}

main().catch((error: Error) => {
  logToStderr(error.message);
  process.exitCode = error instanceof UsageError ? 2 : 1;
});
