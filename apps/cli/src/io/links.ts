import { lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

export const isLink = (path: string) =>
  lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;

/** As `realpath`, for a file that may not exist yet. */
export function followLinks(path: string): string {
  if (statSync(path, { throwIfNoEntry: false }) || dirname(path) === path)
    return realpathSync(path);
  const folder = followLinks(dirname(path));
  return isLink(path)
    ? followLinks(resolve(folder, readlinkSync(path)))
    : join(folder, basename(path));
}
