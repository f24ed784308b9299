import type { Selector } from "@codelens/git";
import { toPatch } from "@codelens/git/patch";
import type { Session } from "../calls/session.js";
import type { Tool } from "../calls/tool.js";
import { MAX_INLINE_CHARS } from "./diff.js";
import { captureDiff, diffTooLarge, warningsOf } from "./load-diff.js";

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

/** Gives the arguments with which `tool` works on a change that git selects. */
export async function selectDiff(tool: Tool, session: Session, folder: string, selector: Selector) {
  const loaded = await session.diff.replace(captureDiff(folder, selector));
  const isNeeded = (name: string) => tool.input.shape[name]?.safeParse(undefined).success === false;
  if (!isNeeded("diff")) return { args: {}, warnings: [] };

  // A file that no model may see still counts where the built-in checks found something in it.
  const { change, shown, findings } = loaded.subject;
  const kept = new Set([...shown.map(({ path }) => path), ...findings.map(({ file }) => file)]);
  const diff = toPatch(change.files.filter(({ path }) => kept.has(path)));
  const most = Math.min(session.host.settings.MAX_DIFF_CHARS, MAX_INLINE_CHARS);
  if (diff.length > most) throw diffTooLarge(diff.length, most);
  const args = { diff, ...(isNeeded("repository") && { repository: loaded.repository }) };
  return { args, warnings: warningsOf(loaded) };
}
