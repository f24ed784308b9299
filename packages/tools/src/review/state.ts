import { hash } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { diskCache, parseReport, type Report } from "@codelens/core";
import { isRecord, parseJson } from "@codelens/findings";
import { withFolderLock } from "../workspace/folder-lock.js";
import { projectRoot } from "../workspace/paths.js";
import { replaceFile } from "../workspace/replace-file.js";

/** The model's replies cost money, so they are kept where parsed files cannot crowd them out. */
export function cachesIn(home: string) {
  return {
    cache: diskCache(join(home, "cache", "replies")),
    graphCache: diskCache(join(home, "cache", "graph")),
  };
}

function locationOf(home: string, folder: string): string {
  const id = hash("sha256", projectRoot(folder)).slice(0, 32);
  return join(home, "reviews", `${id}.json`);
}

/** Keeps one report for each work tree, under `home`. Gives false where a later review's is kept. */
export async function saveLastReview(
  home: string,
  folder: string,
  report: Report,
  startedAt = Date.now(),
): Promise<boolean> {
  const location = locationOf(home, folder);
  await mkdir(dirname(location), { recursive: true, mode: 0o700 });
  return withFolderLock(dirname(location), async () => {
    const saved = await startOfSaved(location);
    // A start in the future is from before the clock was set back.
    if (saved > startedAt && saved <= Date.now()) return false;
    const json = JSON.stringify({ ...report, startedAt });
    await replaceFile(location, json, { fsync: false, mode: 0o600 });
    return true;
  });
}

async function startOfSaved(location: string): Promise<number> {
  const saved = parseJson(await readFile(location, "utf8").catch(() => ""));
  return isRecord(saved) && typeof saved.startedAt === "number" ? saved.startedAt : 0;
}

export async function loadLastReview(home: string, folder: string): Promise<Report | undefined> {
  const location = locationOf(home, folder);
  const json = await readFile(location, "utf8").catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT" || error.code === "ENOTDIR") return undefined;
    throw error;
  });
  return json === undefined ? undefined : parseReport(json, `The saved review ${location}`);
}
