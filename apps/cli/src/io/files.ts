import { createReadStream, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "@codelens/git";
import { readPatch } from "@codelens/git/patch";

/** Reads the file that a flag names, or standard input for `-`, up to the size limit of a patch. */
export async function readInput(flag: string, path: string): Promise<string> {
  if (path === "-" && process.stdin.isTTY) {
    throw InputError.usage(`${flag} - reads standard input, and nothing is piped to it.`);
  }
  try {
    return await readPatch(path === "-" ? process.stdin : createReadStream(path));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw InputError.usage(
      `Cannot read ${flag} ${path}: ${explainFileError(error)}. Check the path.`,
    );
  }
}

const FILE_ERRORS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "a part of the path is not a folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
};

export function explainFileError(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return FILE_ERRORS[code] ?? message;
}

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
