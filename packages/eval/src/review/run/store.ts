import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { contentHash } from "@codelens/core/report";
import { replaceFile } from "@codelens/tools/workspace";

/** A file name for any value. It is short, for Windows' limit on paths. */
export const keyOf = (...values: unknown[]) => contentHash(JSON.stringify(values)).slice(0, 20);

/** What `save` wrote. A file that is missing or damaged counts as work not yet done. */
export function load<T>(path: string): Promise<T | undefined> {
  return readFile(path, "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
}

export async function save(path: string, value: unknown): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await replaceFile(path, `${JSON.stringify(value, null, 2)}\n`);
}
