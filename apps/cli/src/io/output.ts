import { accessSync, constants, mkdirSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError } from "@codelens/git";
import { explainFileError } from "./input.js";

function cannotWrite(path: string, reason: string): InputError {
  return new InputError("usage", `Cannot write --output ${path}: ${reason}. Choose another path.`);
}

/** Finds a bad `--output` before the review is paid for. */
export function checkOutput(path: string): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw Object.assign(new Error(), { code: "EISDIR" });
    if (!existing) mkdirSync(dirname(path), { recursive: true });
    accessSync(existing ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw cannotWrite(path, explainFileError(error));
  }
}

/** Writes to the file, or to stdout. If the file fails, stdout gets the text so that it is not lost. */
export async function writeOutput(text: string, path: string | undefined): Promise<void> {
  if (path === undefined) {
    process.stdout.write(text);
    return;
  }
  await writeFile(path, text).catch((error) => {
    process.stdout.write(text);
    throw cannotWrite(path, explainFileError(error));
  });
}
