import { stat } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { BASELINE_FILE } from "@codelens/core/findings";
import type { Change } from "@codelens/git";
import type { Call } from "../calls/tool.js";
import { SETTINGS_FILES } from "../review/repository-settings.js";

// For a call that is rejoined later: ways to tell that what it read is still the same.

/** Reads something, and lets the caller ask later whether `factsOf` it would be the same. */
export async function readWatched<T>(
  call: Pick<Call, "onRead">,
  read: () => Promise<T>,
  factsOf: (value: T) => unknown = (value) => value,
): Promise<T> {
  const value = await read();
  call.onRead?.(async () => isDeepStrictEqual(factsOf(await read()), factsOf(value)));
  return value;
}

/** Lets the caller ask later whether any of these files has been saved, made or removed. */
export async function watchFiles(call: Pick<Call, "onRead">, paths: readonly string[]) {
  if (!call.onRead) return;
  const versionOf = async (path: string) => {
    const stats = await stat(path).catch(() => undefined);
    return [stats?.mtimeMs, stats?.size];
  };
  await readWatched(call, () => Promise.all(paths.map(versionOf)));
}

/** Lets the caller ask later whether `capture` would give another change, or its settings differ. */
export function watchChange(
  call: Pick<Call, "onRead">,
  change: Change,
  capture: () => Promise<Change>,
): void {
  const { root, elsewhere = [] } = change;
  if (!root) return;
  call.onRead?.(async () => isDeepStrictEqual(contentOf(await capture()), contentOf(change)));
  // These bear on the review, and the change may not show their edits.
  const around = [...SETTINGS_FILES, BASELINE_FILE, ...elsewhere.map(({ path }) => path)];
  void watchFiles(
    call,
    around.map((path) => join(root, path)),
  );
}

export const contentOf = ({ base, head, files, elsewhere }: Change) => [
  { base, head, elsewhere },
  files.map(({ path, oldPath, status, hunks, failure }) => [path, oldPath, status, hunks, failure]),
];
