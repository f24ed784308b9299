import { realpath } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Baseline, type Finding, parseBaseline } from "@codelens/core";
import { BASELINE_FILE, extendBaseline } from "@codelens/core/findings";
import { type FileReader, InputError } from "@codelens/git";
import { sparseAwareReader } from "@codelens/git/repository";
import { withFolderLock } from "../workspace/folder-lock.js";
import { projectRoot } from "../workspace/paths.js";
import { replaceFile } from "../workspace/replace-file.js";
import { readConfigFile, unreadable } from "./config-file.js";

/** Adds findings to the repository's baseline, or to `file`. What is there stays. */
export async function acceptFindings(
  folder: string,
  findings: readonly Finding[],
  { file, reason }: { file?: string; reason?: string } = {},
): Promise<{ path: string; added: number }> {
  const root = projectRoot(folder);
  const path = file ?? join(root, BASELINE_FILE);
  const real = file ? await realpath(file).catch(() => file) : path;
  return withFolderLock(dirname(real), async () => {
    // The repository's own file may be a symlink that leads anywhere, and its reader refuses those.
    const baseline = await (file
      ? readBaselineFile(file)
      : readOwnBaseline(sparseAwareReader(root)));
    const { text, added } = extendBaseline(baseline, findings, reason);
    if (added > 0)
      await replaceFile(path, text).catch((error) => {
        throw InputError.usage(
          `Cannot write ${path} (${error.code ?? error.message}). Check its folder.`,
        );
      });
    return { path, added };
  });
}

/** The repository's own baseline, if it has one. */
export async function readOwnBaseline(
  read: FileReader,
  signal?: AbortSignal,
): Promise<Baseline | undefined> {
  const content = (await read([BASELINE_FILE], signal)).get(BASELINE_FILE);
  if (content && "unreadable" in content)
    throw unreadable("baseline", BASELINE_FILE, content.unreadable);
  return content && parseBaseline(content.text);
}

/** `undefined` where there is no such file. */
export async function readBaselineFile(path: string): Promise<Baseline | undefined> {
  const text = await readConfigFile("baseline", path);
  return text === undefined ? undefined : parseBaseline(text, path);
}
