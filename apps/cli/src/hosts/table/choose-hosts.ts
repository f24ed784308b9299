import { existsSync } from "node:fs";
import { InputError } from "@codelens/git";
import type { Environment } from "@codelens/tools/settings";
import { findProgram } from "../../system/find-program.js";
import type { Host } from "./host.js";
import { allOf, filesOf, type Scope } from "./host-files.js";
import { HOSTS } from "./hosts.js";
import { placesFor } from "./places.js";

export const HOST_IDS = HOSTS.map(({ id }) => id).join(", ");

const bare = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, "");

/** By its id or its name, however it is spaced. */
export function hostNamed(typed: string): Host {
  const host = HOSTS.find(({ id, name }) => [id, name].map(bare).includes(bare(typed)));
  if (host) return host;
  throw new InputError("usage", `There is no host "${typed}". Use one of: ${HOST_IDS}.`);
}

export function isInstalled(host: Host, env: Environment): boolean {
  if (host.signs(placesFor(env)).some((path) => existsSync(path))) return true;
  return Boolean(host.program && findProgram(host.program, env));
}

/** The hosts that `--target` means. */
export function chooseHosts(targets: string[], scope: Scope): Host[] {
  const possible = HOSTS.filter((host) => filesOf(host, scope));
  const chosen = targets.flatMap((target) => {
    if (bare(target) === "none") return [];
    if (bare(target) === "all") return possible;
    if (bare(target) === "auto") return possible.filter((host) => isInUse(host, scope));
    const host = hostNamed(target);
    if (possible.includes(host)) return host;
    const other = scope.location === "local" ? "global" : "local";
    throw new InputError(
      "usage",
      `${host.name} has no ${scope.location} settings. Use --location ${other} for it.`,
    );
  });
  return [...new Set(chosen)];
}

function isInUse(host: Host, scope: Scope): boolean {
  if (isInstalled(host, scope.env)) return true;
  const config = host.local?.config;
  // A project file that several hosts read does not say which of them is in use.
  const isItsOwn = HOSTS.find(({ local }) => local?.config === config) === host;
  return (
    scope.location === "local" && isItsOwn && allOf(config, scope).some((path) => existsSync(path))
  );
}
