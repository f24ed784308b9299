import type { Report } from "@codelens/core";
import { applyFixes } from "@codelens/core/findings";
import { contentHash } from "@codelens/core/report";
import { worktreeReader } from "@codelens/git/files";
import { projectRoot } from "./project-root.js";

/** A patch holds no whole file. Where it is already applied, note the file, to notice later edits. */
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
