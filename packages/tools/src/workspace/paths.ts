import { realpathSync } from "node:fs";
import { lstat, realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { findRepositoryRoot } from "@codelens/git/repository";

export { pathBelow } from "@codelens/git/paths";

/** What a report's paths are relative to. A patch can be reviewed outside any repository. */
export function projectRoot(folder: string): string {
  return findRepositoryRoot(folder) ?? realpathSync.native(folder);
}

/** `undefined` for a broken link: writing to one would create its target, wherever that is. */
export async function realLocation(location: string): Promise<string | undefined> {
  const real = await realpath(location).catch(() => undefined);
  if (real || dirname(location) === location) return real;
  if (await lstat(location).catch(() => undefined)) return undefined;
  const parent = await realLocation(dirname(location));
  return parent && join(parent, basename(location));
}
