import { isServer, thisCopy } from "../../system/this-copy.js";
import type { Host, Launch } from "../table/host.js";
import type { SetUpRequest } from "../table/host-files.js";
import { placesFor } from "../table/places.js";
import { launchFault, serverLaunch } from "./choose-launch.js";

/** The whole command line of a host's entry, with what the user added to the `old` one. */
export function entryLaunch(host: Host, request: SetUpRequest, old?: Launch): Launch {
  const wanted = serverLaunch(host, request, request.command);
  const target = wanted.args[0] ?? wanted.command;
  const words = old ? [old.command, ...old.args] : [];
  const at = words.findIndex((word) => word === target || isServer(word));
  // A Node that the user chose, or gave options to, stays while it starts this same server.
  const isKept = old && wanted.args[0] && words[at] === target && !launchFault(old, request);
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
    const isProject = ![placesFor(request.env).home, thisCopy().root].includes(request.folder);
    if (isProject) flags = withFlag(flags, "--cwd", request.folder, request.location === "local");
  }
  return { command: start.command, args: [...start.args, ...flags] };
}

/** It starts our server, or a program from `--command`, which is always given this flag. */
export function isOurs({ command, args }: Launch): boolean {
  return [command, ...args].some((word) => isServer(word) || word.startsWith("--auto-index"));
}

function withFlag(flags: string[], name: string, value: string, replaces = false): string[] {
  const at = flags.findIndex((flag) => flag === name || flag.startsWith(`${name}=`));
  if (at < 0) return [...flags, name, value];
  return replaces ? flags.toSpliced(at, flags[at] === name ? 2 : 1, name, value) : flags;
}
