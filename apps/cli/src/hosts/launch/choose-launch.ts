import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "@codelens/git";
import { expandHome } from "@codelens/tools/settings";
import { findProgram, hasFolder } from "../../system/find-program.js";
import { thisCopy, thisNode } from "../../system/this-copy.js";
import type { Host, Launch } from "../table/host.js";
import type { Scope } from "../table/host-files.js";

const IS_WINDOWS = process.platform === "win32";

/**
 * A project's files are shared, so they name no path of this machine. On Windows they have to, since
 * npm's commands there are batch files, which need a shell.
 */
const usesPath = ({ location }: Scope) => location === "local" && !IS_WINDOWS;

/** How a host starts the server, before any flags. `command` is the user's own choice. */
export function serverLaunch(host: Host, scope: Scope, command?: string): Launch {
  if (command !== undefined) return givenLaunch(expandHome(command), scope);
  // An entry with a fixed folder is for this machine anyway.
  if (usesPath(scope) && host.workspace !== "fixed") return { command: "codelens-mcp", args: [] };
  const { server } = thisCopy();
  if (existsSync(server)) return { command: thisNode(scope.env), args: [server] };
  throw new InputError(
    "usage",
    `The server is not at ${server}. Run npm run setup in a clone, or name it with --command.`,
  );
}

export function cliLaunch(scope: Scope): Launch {
  return usesPath(scope)
    ? { command: "codelens", args: [] }
    : { command: thisNode(scope.env), args: [thisCopy().cli] };
}

function givenLaunch(typed: string, scope: Scope): Launch {
  const isScript = /\.[cm]?js$/.test(typed);
  const isPath = isScript || hasFolder(typed);
  const command = isPath && scope.location === "global" ? resolve(scope.folder, typed) : typed;
  if (!typed.trim() || (/\s/.test(typed) && !existsSync(resolve(scope.folder, typed)))) {
    throw new InputError(
      "usage",
      `The command "${typed}" is not one program or script. Name one, and add any arguments to the entry afterwards.`,
    );
  }
  if (!isScript) return { command, args: [] };
  return { command: scope.location === "local" ? "node" : thisNode(scope.env), args: [command] };
}

// Hosts expand variables and `~` in their own ways.
const isLiteral = (word: string) => !/^~|[$%{]/.test(word);

/** The file that Node is to run. The arguments of any other program may be paths in a container. */
export function scriptOf({ command, args }: Launch, { folder }: Scope): string | undefined {
  const isNode = /(^|[\\/])node(js)?(\.exe)?$/.test(command);
  const script = isNode ? args.find((arg) => /\.[cm]?js$/.test(arg)) : undefined;
  return script && isLiteral(script) ? resolve(folder, script) : undefined;
}

/** Why a host could not start this, if that can be told from here. */
export function launchFault(launch: Launch, scope: Scope): string | undefined {
  const { command } = launch;
  if (isLiteral(command) && !findProgram(command, scope.env, scope.folder)) {
    return `${command} is not ${hasFolder(command) ? "there, or not a program" : "on PATH"}`;
  }
  const script = scriptOf(launch, scope);
  return script && !existsSync(script) ? `${script} does not exist` : undefined;
}
