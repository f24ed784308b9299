import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { type Environment, expandHome, firstSet } from "@codelens/tools/settings";

/** The folders that hosts keep their settings in, on this system. */
export interface Places {
  home: string;
  /** `~/.config`, which many terminal programs use on every system. */
  xdg: string;
  /** Where desktop programs keep their settings. */
  apps: string;
  isWindows: boolean;
  isMac: boolean;
  /** The folder in a variable, or else this one, which may be relative to the home folder. */
  movable(variable: string, usual: string): string;
}

export function placesFor(env: Environment): Places {
  const isWindows = process.platform === "win32";
  const home = (isWindows ? env.USERPROFILE : env.HOME) || homedir();
  const movable = (variable: string, usual: string) => {
    const folder = expandHome(firstSet(env, variable) ?? "");
    return isAbsolute(folder) ? folder : resolve(home, usual);
  };
  const xdg = movable("XDG_CONFIG_HOME", ".config");
  const isMac = process.platform === "darwin";
  const unixApps = isMac ? join(home, "Library/Application Support") : xdg;
  const apps = isWindows ? movable("APPDATA", "AppData/Roaming") : unixApps;
  return { home, xdg, apps, isWindows, isMac, movable };
}
