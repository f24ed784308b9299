import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { Finding, Fix, Report } from "@codelens/core";
import { applyFixes } from "@codelens/core/findings";
import { contentHash } from "@codelens/core/report";
import type { Change } from "@codelens/git";
import { textOf, worktreeReader } from "@codelens/git/files";
import { projectRoot } from "../workspace/paths.js";

/** A deleted file hashes as empty. */
/** Records a hash of each file that a fix depends on, as of the review that began at `startedAt`. */
export async function recordEvidence(change: Change, report: Report, startedAt: number) {
  const fixed = new Set(report.findings.filter(({ fix }) => fix).map(({ file }) => file));
  const cited = report.findings.flatMap(({ file, evidence }) => (fixed.has(file) ? evidence : []));
  if (cited.length === 0) return;
  const paths = [...new Set(cited.map(({ file }) => file))];
  const contents = await change.read("new", paths);
  const hashes = new Map<string, string>();
  for (const path of paths) {
    // A model takes minutes, in which the user may have switched branches.
    const isLive = change.root && (change.kind === "branch" || change.kind === "unstaged");
    const isNewer = isLive && (await wasSavedSince(join(change.root ?? "", path), startedAt));
    hashes.set(path, isNewer ? "unknown" : contentHash(textOf(contents.get(path)) ?? ""));
  }
  for (const item of cited) item.contentHash = hashes.get(item.file);
}

async function wasSavedSince(path: string, time: number): Promise<boolean> {
  const savedAt = Math.floor((await stat(path).catch(() => undefined))?.mtimeMs ?? 0);
  // A time in the future comes from another machine's clock.
  return savedAt > time && savedAt <= Date.now();
}

/** Reads the cited files as they are now, and gives a function that says why a fix is out of date. */
export async function evidenceChecker(root: string, findingsIn: Map<string, Finding[]>) {
  const all = [...findingsIn.values()].filter((findings) => findings.some(({ fix }) => fix)).flat();
  const paths = new Set(all.flatMap(({ evidence }) => evidence.map(({ file }) => file)));
  const contents = await worktreeReader(root)([...paths]);
  const checked = new Map<string, boolean>();

  function isAsReviewed(path: string, hash: string): boolean {
    const fixes = (findingsIn.get(path) ?? []).flatMap(({ fix }) => fix ?? []);
    const key = `${hash} ${path}`;
    if (!checked.has(key))
      checked.set(key, fixesApplied(textOf(contents.get(path)) ?? "", fixes, hash) !== undefined);
    return checked.get(key) as boolean;
  }

  return (finding: Finding, fix: Fix): string | undefined => {
    // One fix repairs all the broken references on its lines.
    const others = (findingsIn.get(finding.file) ?? []).filter(
      ({ source, line }) => source === "graph" && line >= fix.line && line <= fix.endLine,
    );
    const cited = [finding, ...others].flatMap(({ evidence }) => evidence);
    const changed = cited.find(
      ({ file, contentHash: hash }) => hash !== undefined && !isAsReviewed(file, hash),
    );
    if (changed) return `its fix rests on ${changed.file}, which changed since the review`;
    if (finding.source !== "graph" || cited.every((item) => item.contentHash)) return undefined;
    // With no hashes in the report, the names that the fix brings in must still be there.
    const present = cited.filter(({ file }) => contents.has(file));
    const texts = present.map(({ file }) => `${file} ${textOf(contents.get(file)) ?? ""}`);
    const known = new Set([fix.original, "as", ...texts].flatMap(namesIn));
    const gone = namesIn(fix.replacement).find((name) => !known.has(name));
    return gone && `its fix needs ${gone}, which is no longer in ${cited[0]?.file}`;
  };
}

const namesIn = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

/** A patch holds no whole file. Where it is already applied, record the file's hash, to notice later edits. */
export async function recordPatchedFiles(folder: string, report: Report): Promise<void> {
  const fixes = new Map(report.findings.flatMap(({ file, fix }) => (fix ? [[file, fix]] : [])));
  if (fixes.size === 0) return;
  const contents = await worktreeReader(projectRoot(folder))([...fixes.keys()]);
  for (const file of report.files) {
    const [content, fix] = [contents.get(file.path), fixes.get(file.path)];
    if (!fix || !content || !("text" in content)) continue;
    const isApplied = "bytes" in applyFixes(Buffer.from(content.text), [fix]);
    if (isApplied) file.contentHash = contentHash(content.text);
  }
}

/** A fix that only adds or removes lines can look both applied and not, and each such fix doubles the candidates. */
const MAX_CANDIDATES = 256;

const linesOf = (text: string) => text.replaceAll("\r\n", "\n").split("\n");
const replacementOf = ({ replacement }: Fix) => (replacement ? linesOf(replacement) : []);

/** How many lines a fix adds. */
export const growthOf = (fix: Fix) => replacementOf(fix).length - (fix.endLine - fix.line + 1);

/**
 * Which of a file's `fixes` turned the reviewed text, with this `hash`, into `text`.
 * `undefined` if anything else changed.
 */
export function fixesApplied(text: string, fixes: readonly Fix[], hash: string): Fix[] | undefined {
  if (contentHash(text) === hash) return [];
  const bom = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const lines = linesOf(text.slice(bom.length));
  let candidates = [{ applied: [] as Fix[], shift: 0 }];
  for (const fix of fixes.toSorted((a, b) => a.line - b.line)) {
    const [original, replacement] = [linesOf(fix.original), replacementOf(fix)];
    candidates = candidates.slice(0, MAX_CANDIDATES).flatMap((candidate) => {
      if (fix.line <= (candidate.applied.at(-1)?.endLine ?? 0)) return [candidate];
      const isPresent = (part: string[]) =>
        part.every((line, index) => lines[fix.line - 1 + candidate.shift + index] === line);
      if (!isPresent(replacement)) return [candidate];
      const fixed = {
        applied: [...candidate.applied, fix],
        shift: candidate.shift + growthOf(fix),
      };
      return replacement.length === 0 || isPresent(original) ? [candidate, fixed] : [fixed];
    });
  }
  return candidates.find(
    ({ applied }) => contentHash(bom + undo(lines, applied).join("\n")) === hash,
  )?.applied;
}

function undo(lines: string[], applied: Fix[]): string[] {
  const undone = [...lines];
  for (const fix of applied)
    undone.splice(fix.line - 1, replacementOf(fix).length, ...linesOf(fix.original));
  return undone;
}
