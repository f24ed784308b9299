import { readFile } from "node:fs/promises";
import { type Baseline, parseBaseline } from "@codelens/core";
import { BASELINE_FILE } from "@codelens/core/findings";
import { type FileReader, InputError } from "@codelens/git";
import { decodeText } from "@codelens/git/files";

/** The repository's own baseline, if it has one. */
export async function readOwnBaseline(
  read: FileReader,
  signal?: AbortSignal,
): Promise<Baseline | undefined> {
  const content = (await read([BASELINE_FILE], signal)).get(BASELINE_FILE);
  if (content && "unreadable" in content) throw unreadable(BASELINE_FILE, content.unreadable);
  return content && parseBaseline(content.text);
}

/** `undefined` where there is no such file. */
export async function readBaselineFile(path: string): Promise<Baseline | undefined> {
  const text = await readFile(path).then(decodeText, (error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw unreadable(path, `${error.code}`);
  });
  if (typeof text !== "string") return undefined;
  if (text.includes("\0")) throw unreadable(path, "it is not text");
  return parseBaseline(text, path);
}

function unreadable(name: string, reason: string): InputError {
  return new InputError(
    "bad-settings",
    `Cannot read ${name}: ${reason}. A baseline must be a regular file, saved as UTF-8, or as UTF-16 with a BOM.`,
  );
}
