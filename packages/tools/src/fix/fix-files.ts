import { access, constants, readFile } from "node:fs/promises";
import type { Finding, Fix, Report } from "@codelens/core";
import { applyFixes } from "@codelens/core/findings";
import { groupBy } from "@codelens/findings/lists";
import { fileText, resolveWorktreeFile } from "@codelens/git/files";
import { withFolderLock } from "../workspace/folder-lock.js";
import { projectRoot } from "../workspace/paths.js";
import { replaceFile } from "../workspace/replace-file.js";
import { evidenceChecker, fixesApplied, growthOf } from "./evidence.js";

export interface FileFixResult {
  path: string;
  findings: Finding[];
  /** Why the file was left as it was. Absent when all of its fixes were applied. */
  refused?: string;
}

/** Applies the fixes of some of a report's findings. Each file gets all of its fixes or none. */
export async function fixFiles(
  folder: string,
  report: Report,
  findings: readonly Finding[],
  { dryRun = false }: { dryRun?: boolean } = {},
): Promise<FileFixResult[]> {
  const root = projectRoot(folder);
  const hashes = new Map(report.files.map((file) => [file.path, file.contentHash]));
  const reported = byFile(report.findings);
  async function fixAll() {
    const whyOutdated = await evidenceChecker(root, reported);
    const results: FileFixResult[] = [];
    for (const [path, chosen] of byFile(findings.filter(({ fix }) => fix))) {
      const reviewed = { hash: hashes.get(path), fixes: fixesOf(reported.get(path) ?? []) };
      const refused =
        chosen.map((finding) => whyOutdated(finding, finding.fix as Fix)).find(Boolean) ??
        (await fixFile(root, path, fixesOf(chosen), reviewed, dryRun).catch(
          (error: NodeJS.ErrnoException) => `it cannot be written (${error.code ?? error.message})`,
        ));
      results.push({ path, findings: chosen, ...(refused && { refused }) });
    }
    return results;
  }
  return dryRun ? fixAll() : withFolderLock(root, fixAll);
}

const fixesOf = (findings: Finding[]) => findings.flatMap(({ fix }) => fix ?? []);

const byFile = (findings: readonly Finding[]) => groupBy(findings, ({ file }) => file);

async function fixFile(
  root: string,
  path: string,
  chosen: Fix[],
  reviewed: { hash?: string; fixes: Fix[] },
  dryRun: boolean,
) {
  // A report is a file that anyone may have written, so its paths are checked like any other.
  const file = resolveWorktreeFile(root, path);
  if (!file) return "it is not in the work tree";
  if ("unreadable" in file) return file.unreadable;
  const bytes = await readFile(file.location);
  const { hash, fixes } = reviewed;
  const earlier = hash === undefined ? [] : fixesApplied(fileText(bytes), fixes, hash);
  if (!earlier) return "it changed since the review";
  const done = new Set(earlier.map(keyOf));
  const open = chosen.filter((fix) => !done.has(keyOf(fix)));
  if (open.length === 0) return "it changed since the review, and has these fixes already";
  if (open.some((fix) => earlier.some((other) => overlap(fix, other))))
    return "another of its fixes changed the same lines";
  const outcome = applyFixes(
    bytes,
    open.map((fix) => movedBy(earlier, fix)),
  );
  if ("refused" in outcome) return outcome.refused;
  // Replacing a file by renaming would go around its read-only mark.
  await access(file.location, constants.W_OK);
  if (!dryRun) await replaceFile(file.location, outcome.bytes);
  return undefined;
}

const keyOf = ({ line, endLine, replacement }: Fix) => `${line} ${endLine} ${replacement}`;
const overlap = (one: Fix, other: Fix) => one.line <= other.endLine && other.line <= one.endLine;

function movedBy(earlier: Fix[], fix: Fix): Fix {
  const above = earlier.filter(({ line }) => line < fix.line);
  const shift = above.reduce((sum, other) => sum + growthOf(other), 0);
  return { ...fix, line: fix.line + shift, endLine: fix.endLine + shift };
}
