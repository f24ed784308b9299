import { existsSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { InputError } from "@codelens/git";
import { findPrograms } from "@codelens/tools/programs";
import { type Environment, expandHome } from "@codelens/tools/settings";
import { isServer, thisInstallation } from "../../system/installation.js";
import type { Host, Launch, Scope, SetUpRequest } from "../table/host.js";
import { systemFolders } from "../table/host-folders.js";

const IS_WINDOWS = process.platform === "win32";

/**
 * A project's files are shared, so they name no path of this machine. On Windows they have to, since
 * npm's commands there are batch files, which need a shell.
 */
const usesPath = ({ location }: Scope) => location === "local" && !IS_WINDOWS;

/** How a host starts the server, before any flags. `command` is the user's own choice. */
function serverLaunch(host: Host, scope: Scope, command?: string): Launch {
  if (command !== undefined) return givenLaunch(expandHome(command), scope);
  // An entry with a fixed workspace folder holds a local path anyway.
  if (usesPath(scope) && host.workspace !== "fixed") return { command: "codelens-mcp", args: [] };
  const { server } = thisInstallation();
  if (existsSync(server)) return { command: nodePath(scope.env), args: [server] };
  throw InputError.usage(
    `The server is not at ${server}. Run npm run setup in a clone, or name it with --command.`,
  );
}

export function cliLaunch(scope: Scope): Launch {
  return usesPath(scope)
    ? { command: "codelens", args: [] }
    : { command: nodePath(scope.env), args: [thisInstallation().cli] };
}

/**
 * Node's full path, since an IDE started from a dock has no version manager on its PATH. A symlink
 * such as Homebrew's is preferred, as it survives upgrades. One made for a single shell does not.
 */
function nodePath(env: Environment): string {
  const isStable = (path: string) =>
    !path.startsWith(tmpdir()) && !/fnm_multishells|node_modules/.test(path);
  const link = findPrograms("node", env).find(
    (path) => isStable(path) && realpathSync(path) === process.execPath,
  );
  return link ?? process.execPath;
}

const hasFolder = (command: string) => /[\\/]/.test(command);

function givenLaunch(raw: string, scope: Scope): Launch {
  const isScript = /\.[cm]?js$/.test(raw);
  const isPath = isScript || hasFolder(raw);
  const command = isPath && scope.location === "global" ? resolve(scope.folder, raw) : raw;
  if (!raw.trim() || (/\s/.test(raw) && !existsSync(resolve(scope.folder, raw)))) {
    throw InputError.usage(
      `The command "${raw}" is not one program or script. Name one, and add any arguments to the entry afterwards.`,
    );
  }
  if (!isScript) return { command, args: [] };
  return { command: scope.location === "local" ? "node" : nodePath(scope.env), args: [command] };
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
export function whyCannotStart(launch: Launch, scope: Scope): string | undefined {
  const { command } = launch;
  const program = hasFolder(command) ? resolve(scope.folder, command) : command;
  if (isLiteral(command) && findPrograms(program, scope.env, { withShell: true }).length === 0) {
    return `${command} is not ${hasFolder(command) ? "there, or not a program" : "on PATH"}`;
  }
  const script = scriptOf(launch, scope);
  return script && !existsSync(script) ? `${script} does not exist` : undefined;
}

/** The whole command line of a host's entry, with what the user added to the `old` one. */
export function entryLaunch(host: Host, request: SetUpRequest, old?: Launch): Launch {
  const wanted = serverLaunch(host, request, request.command);
  const target = wanted.args[0] ?? wanted.command;
  const words = old ? [old.command, ...old.args] : [];
  const at = words.findIndex((word) => word === target || isServer(word));
  // The user's own Node and its options are kept, if they still start this same server.
  const isKept = old && wanted.args[0] && words[at] === target && !whyCannotStart(old, request);
  const start = isKept ? { ...old, args: old.args.slice(0, at) } : wanted;

  const ownFlags = words[1]?.startsWith("--auto-index") ? words.slice(1) : [];
  let flags = at < 0 ? ownFlags : words.slice(at + 1);
  flags = withFlag(
    flags,
    "--auto-index",
    request.autoIndex ?? "missing",
    Boolean(request.autoIndex),
  );
  if (host.workspace && host.workspace !== "fixed")
    flags = withFlag(flags, "--cwd", host.workspace);
  else if (host.workspace && request.action === "install") {
    const isProject = ![systemFolders(request.env).home, thisInstallation().root].includes(
      request.folder,
    );
    if (isProject) flags = withFlag(flags, "--cwd", request.folder, request.location === "local");
  }
  return { command: start.command, args: [...start.args, ...flags] };
}

/** Whether install wrote it: it starts our server, or a `--command` program, which always gets `--auto-index`. */
export function isOurs({ command, args }: Launch): boolean {
  return [command, ...args].some((word) => isServer(word) || word.startsWith("--auto-index"));
}

function withFlag(flags: string[], name: string, value: string, replaces = false): string[] {
  const at = flags.findIndex((flag) => flag === name || flag.startsWith(`${name}=`));
  if (at < 0) return [...flags, name, value];
  return replaces ? flags.toSpliced(at, flags[at] === name ? 2 : 1, name, value) : flags;
}
