import { delimiter, dirname, isAbsolute, relative } from "node:path";
import which from "which";
import type { Environment } from "../settings/variables.js";

/**
 * Every executable that a name on PATH or an absolute path could mean, in the system's order.
 * Windows starts a .cmd only through a shell, so those count only with `withShell`.
 */
export function findPrograms(command: string, env: Environment, { withShell = false } = {}) {
  // A relative entry could name a file of the reviewed project.
  const folders = (env.PATH ?? env.Path ?? "").split(delimiter).filter(isAbsolute);
  const options = { path: folders.join(delimiter), pathExt: withShell ? ".exe;.cmd" : ".exe" };
  const found = which.sync(command, { ...options, all: true, nothrow: true }) ?? [];
  // On Windows, and with an empty PATH, the library searches the current folder too.
  const isOnPath = (file: string) =>
    isAbsolute(file) && folders.some((folder) => relative(folder, dirname(file)) === "");
  return isAbsolute(command) ? found : found.filter(isOnPath);
}
