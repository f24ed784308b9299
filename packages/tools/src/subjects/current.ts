import { type Selector, toPatch } from "@codelens/git";
import type { Session } from "../calls/session.js";
import { captureDiff } from "./diff.js";

/** The connection's current diff or file as text: two header lines, a blank line, and the content. */
export async function showCurrent(session: Session, which: "diff" | "file"): Promise<string> {
  if (which === "diff") {
    const diff = (await session.diff.read())?.value;
    if (!diff) return "# There is no current diff. Call generate_diff.";
    const { files, added, deleted } = diff.stats;
    return `# Diff of ${oneLine(diff.subject.redact(diff.subject.change.description))}, at ${diff.generatedAt}\n# ${files} files, +${added} -${deleted}\n\n${diff.text}`;
  }
  const file = (await session.file.read())?.value;
  if (!file) return "# There is no current file. Call load_file.";
  const { language, lines } = file.subject;
  return `# File: ${oneLine(file.filePath)}\n# ${language}, ${lines.length} lines\n\n${lines.map((line) => `${line}\n`).join("")}`;
}

const oneLine = (text: string) => text.replace(/[\r\n]/g, " ");

/** Makes any change the current diff. Gives it as a patch too, for the tools that take only text. */
export async function selectDiff(
  session: Session,
  folder: string,
  selector: Selector,
): Promise<string> {
  const { change, shown, findings } = (await session.diff.replace(captureDiff(folder, selector)))
    .subject;
  const kept = new Set([...shown.map(({ path }) => path), ...findings.map(({ file }) => file)]);
  return toPatch(change.files.filter(({ path }) => kept.has(path)));
}
