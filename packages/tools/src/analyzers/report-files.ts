import { createReadStream } from "node:fs";
import { lstat, realpath } from "node:fs/promises";
import { join, posix, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import type { AnalyzerReport } from "@codelens/core";
import { MAX_ANALYZER_REPORT_BYTES } from "@codelens/core/settings";
import { type Change, InputError } from "@codelens/git";
import { decodeText } from "@codelens/git/files";
import { pathBelow, projectRoot } from "../workspace/paths.js";

const MAX_REPORTS = 50;
/** A checkout writes its files in no particular order, and some file systems round to this. */
const MTIME_TOLERANCE_MS = 2000;

const PROBLEMS: Record<string, string> = {
  ENOENT: "there is no such file. Check the path, and that the analyzer ran",
  EISDIR: "it is a folder. Name each report in it",
  EACCES: "permission is denied. Make it readable",
};

/** Reads the reports that are given by their paths. `folder` is where the review was started. */
export async function loadReports(
  folder: string,
  change: Change,
  given: readonly (string | AnalyzerReport)[],
): Promise<AnalyzerReport[]> {
  if (given.length > MAX_REPORTS)
    throw new InputError(
      "too-large",
      `A review takes at most ${MAX_REPORTS} analyzer reports. Join some of them.`,
    );
  const root = await realpath(projectRoot(folder));
  const inside = async (location: string) =>
    pathBelow(root, await realpath(location).catch(() => resolve(location)));
  const here = await inside(folder);
  const saved = await Promise.all(
    change.files.map(async ({ path }) => ({ path, at: await modifiedAt(join(root, path)) })),
  );
  const reports: AnalyzerReport[] = [];
  for (const each of new Set(given)) {
    if (typeof each !== "string") {
      reports.push({ folder: here, ...each });
      continue;
    }
    const text = await readReportFile(each);
    const path = await inside(each);
    const parent = path === undefined ? "." : posix.dirname(path);
    const madeAt = (await modifiedAt(await realpath(each).catch(() => each))) ?? Infinity;
    const outdated = saved
      .filter(({ at = 0 }) => at > madeAt + MTIME_TOLERANCE_MS)
      .map((file) => file.path);
    reports.push({
      name: path ?? each,
      text,
      path,
      folder: parent === "." ? here : parent,
      outdated,
    });
  }
  return reports;
}

const modifiedAt = (location: string) =>
  lstat(location).then(
    (stats) => (stats.isFile() ? stats.mtimeMs : undefined),
    () => undefined,
  );

/** Reads one byte past the limit at most, which is enough for the review to refuse it. */
async function readReportFile(path: string): Promise<string> {
  try {
    const bytes = await buffer(createReadStream(path, { end: MAX_ANALYZER_REPORT_BYTES }));
    // Decoded, the start of a report that is too large could come out under the limit.
    return bytes.length > MAX_ANALYZER_REPORT_BYTES ? bytes.toString() : decodeText(bytes);
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    throw InputError.usage(
      `Cannot read the analyzer report ${path}: ${PROBLEMS[code] ?? `the system refused (${code}). Check the path`}.`,
    );
  }
}
