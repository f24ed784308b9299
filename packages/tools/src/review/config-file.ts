import { readFile } from "node:fs/promises";
import { InputError } from "@codelens/git";
import { decodeText } from "@codelens/git/files";

type Kind = "settings" | "baseline";

/** The text of a settings file or a baseline that the user named, or `undefined` if there is none. */
export async function readConfigFile(kind: Kind, path: string): Promise<string | undefined> {
  const text = await readFile(path).then(decodeText, ({ code }: NodeJS.ErrnoException) => {
    if (code === "ENOENT") return undefined;
    throw unreadable(kind, path, `${code}`);
  });
  if (text?.includes("\0")) throw unreadable(kind, path, "it is not text");
  return text;
}

export function unreadable(kind: Kind, name: string, reason: string): InputError {
  const rule = kind === "settings" ? "Settings must be in" : "A baseline must be";
  return new InputError(
    "bad-settings",
    `Cannot read ${name}: ${reason}. ${rule} a regular file, saved as UTF-8, or as UTF-16 with a BOM.`,
  );
}
