import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { runInProcess } from "./in-process.js";
import { cleanEnvironment, onCleanUp, scratchFolder } from "./scratch.js";

/** The command as it is installed. */
export const BUNDLE = join(import.meta.dirname, "../../dist/codelens.js");

const require = createRequire(import.meta.url);
const { version } = require("../../package.json");

const environment = (env) => ({ ...cleanEnvironment(), CODELENS_HOME: scratchFolder(), ...env });

const outcome = ({ code, stdout, stderr }) => ({
  code,
  stdout,
  stderr,
  json: () => JSON.parse(stdout),
});

/** Runs the command inside the test's process. CODELENS_HOME is empty unless `env` names one. */
export async function codelens(args, { cwd = scratchFolder(), env, input } = {}) {
  const main = () => require("../../dist/run.js").run(args, version);
  const argv = [BUNDLE, ...args];
  return outcome(await runInProcess(main, { argv, cwd, env: environment(env), input }));
}

/** The same in a process of its own: for signals, races and crashes. `node` is the command that runs it. */
export function startCodelens(args, { cwd = scratchFolder(), env, input, node } = {}) {
  const [program, ...flags] = node ?? [process.execPath];
  const child = spawn(program, [...flags, BUNDLE, ...args], {
    cwd,
    env: environment(env),
  });
  onCleanUp(() => child.kill("SIGKILL"));
  child.stdin.on("error", () => {}).end(input);
  const result = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]).then(
    ([stdout, stderr, [code]]) => outcome({ code, stdout, stderr }),
  );
  return { child, result };
}

export const spawnCodelens = (args, options) => startCodelens(args, options).result;
