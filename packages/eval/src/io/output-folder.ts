import { access, constants, mkdir } from "node:fs/promises";
import { InputError } from "@codelens/git";
import { pathBelow, realLocation } from "@codelens/tools/workspace";

/** Makes the folder for a run's results, which must be outside all `roots`. */
export async function prepareFolder(folder: string, roots: string[]): Promise<string> {
  const refuse = (reason: string) =>
    new InputError(
      "usage",
      `Cannot write the results to ${folder}: ${reason}. Name a folder outside the repository with --output.`,
    );
  const real = await realLocation(folder);
  if (!real) throw refuse("it is a link that leads nowhere");
  if (roots.some((root) => pathBelow(root, real) !== undefined))
    throw refuse("it is inside the repository");
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw refuse(code === "EEXIST" || code === "ENOTDIR" ? "a file is in the way" : message);
  }
  return folder;
}
