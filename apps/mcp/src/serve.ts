import {
  DEFAULT_TOOLSETS,
  type Environment,
  hasModel,
  placeholderWarnings,
  readToolSettings,
} from "@codelens/tools/settings";
import { version } from "../package.json";
import type { Backend } from "./backend/backend.js";
import { instructionsFor } from "./backend/instructions.js";
import { HELP, logToStderr, readFlags } from "./command-line/flags.js";
import { type Stdio, serveStdio } from "./protocol/server.js";

/** What the server takes from its process. */
export interface ProcessContext extends Stdio {
  env: Environment;
  startFolder: string;
}

/** Starts the server that a command line asks for. `--help` and `--version` start none. */
export async function serve(args: string[], { env, startFolder, ...stdio }: ProcessContext) {
  const flags = readFlags(args, env);
  if (flags.help || flags.version) {
    stdio.stdout.write(flags.help ? HELP : `${version}\n`);
    return undefined;
  }
  const { settings, warnings } = readToolSettings({ ...env, ...flags.variables });
  for (const warning of [...placeholderWarnings(env), ...warnings]) logToStderr(warning);

  const { toolsets = DEFAULT_TOOLSETS, cwd, http } = flags;
  const offer = { toolsets, modelTools: hasModel(env) || flags.toolsets !== undefined };
  const host = { env, settings, version };
  // The tools take longer to load than all the rest, and `initialize` needs none of them.
  let loading: Promise<Backend> | undefined;
  const backend = () => {
    loading ??= import("./backend/backend.js").then(({ createBackend }) =>
      createBackend(host, offer),
    );
    return loading;
  };
  const autoIndex =
    toolsets.includes("graph") && flags.autoIndex !== "never" ? flags.autoIndex : undefined;
  const instructions = instructionsFor(offer);
  const options = { version, settings, instructions, backend, cwd, startFolder, autoIndex };
  const { stop, stopped } = http
    ? await (await import("./protocol/http.js")).serveHttp(options, http)
    : await serveStdio(options, stdio);
  return { stop, stopped, close: async () => (await loading)?.close() };
}
