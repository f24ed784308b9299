import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import type { Environment } from "@codelens/tools/settings";

export const hasFolder = (command: string) => /[\\/]/.test(command);

/** Every file that a command could mean, in the order that the system tries them. */
export function findPrograms(command: string, env: Environment, folder = "."): string[] {
  const places = hasFolder(command)
    ? [resolve(folder, command)]
    : (env.PATH ?? env.Path ?? "")
        .split(delimiter)
        .filter((each) => isAbsolute(each))
        .map((each) => join(each, command));
  const endings = process.platform === "win32" ? ["", ".exe", ".cmd"] : [""];
  return places.flatMap((place) => endings.map((ending) => place + ending)).filter(isExecutable);
}

export function findProgram(command: string, env: Environment, folder?: string) {
  return findPrograms(command, env, folder)[0];
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
