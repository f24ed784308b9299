import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Environment } from "@codelens/tools/settings";
import type { Candidates, Files, Host, Location } from "./host.js";
import { placesFor } from "./places.js";

/** Whose settings are meant: the user's, or those of the project in `folder`. */
export interface Scope {
  location: Location;
  folder: string;
  env: Environment;
}

export interface SetUpRequest extends Scope {
  /** `refresh` brings what is there up to date, and adds nothing. */
  action: "install" | "refresh" | "uninstall";
  command?: string;
  autoIndex?: string;
  /** Absent: keep them if they are there. */
  hooks?: boolean;
}

/** A host's files in one scope, with paths that may still be relative to its folder. */
export function filesOf(host: Host, { location, env }: Scope): Files | undefined {
  return location === "local" ? host.local : host.global?.(placesFor(env));
}

export function allOf(candidates: Candidates | undefined, { folder }: Scope): string[] {
  return [candidates ?? []].flat().map((path) => resolve(folder, path));
}

/** The file that the host reads, or would read if it were made. */
export function oneOf(candidates: Candidates, scope: Scope): string {
  const paths = allOf(candidates, scope);
  return (paths.find((path) => existsSync(path)) ??
    paths.findLast((path) => existsSync(dirname(path))) ??
    paths.at(-1)) as string;
}
