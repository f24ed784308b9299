import { accessSync, constants, fstatSync, mkdirSync, statSync } from "node:fs";
import { appendFile, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { InputError } from "@codelens/git";
import { replaceFile } from "@codelens/tools/workspace";
import { explainFileError } from "./input.js";
import { followLinks } from "./links.js";
import { type Inputs, isSameFile, whyProtected } from "./protected-files.js";

/** A file that is mounted alone, or whose folder is read-only, can be written but not replaced. */
const CANNOT_REPLACE = ["EBUSY", "EACCES", "EPERM", "EROFS"];

function cannotWrite(path: string, reason: string): InputError {
  return new InputError("usage", `Cannot write --output ${path}: ${reason}. Choose another path.`);
}

/** Finds a bad `--output` before the review is paid for. */
export async function checkOutput(path: string, inputs: Inputs): Promise<void> {
  // With no listener of ours, write-file-atomic ends the process at `ulimit -f`, and the report is lost.
  process.on("SIGXFSZ", () => {});
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw Object.assign(new Error(), { code: "EISDIR" });
    const reason = !existing || existing.isFile() ? await whyProtected(path, inputs) : undefined;
    if (reason) throw new Error(reason);
    if (!existing) mkdirSync(dirname(path), { recursive: true });
    accessSync(existing ? path : dirname(followLinks(resolve(path))), constants.W_OK);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw cannotWrite(path, explainFileError(error));
  }
}

/** Writes to the file, or to stdout. If the file fails, stdout gets the text so that it is not lost. */
export async function writeOutput(text: string, path: string | undefined): Promise<void> {
  if (path === undefined) {
    process.stdout.write(text);
    return;
  }
  await save(text, path).catch((error) => {
    process.stdout.write(text);
    throw cannotWrite(path, explainFileError(error));
  });
}

async function save(text: string, path: string): Promise<void> {
  const existing = statSync(path, { bigint: true, throwIfNoEntry: false });
  const stream = [process.stdout, process.stderr].find(({ fd }) =>
    isSameFile(existing, fstatSync(fd, { bigint: true })),
  );
  if (stream) return void stream.write(text);
  // A descriptor of the shell's would keep pointing at the file that was replaced.
  if ((existing && !existing.isFile()) || /^\/(dev|proc\/\w+)\/fd\//.test(path))
    return appendFile(path, text);
  await replaceFile(followLinks(resolve(path)), text).catch((error) => {
    if (!CANNOT_REPLACE.includes(error.code)) throw error;
    return writeFile(path, text);
  });
}
