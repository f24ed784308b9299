import { type DiffSubject, type QuestionOptions, withGraph } from "@codelens/core/questions";
import type { Selector } from "@codelens/git";
import { toPatch } from "@codelens/git/patch";
import * as z from "zod";
import { forQuestion } from "../calls/models.js";
import type { LoadedDiff, Session } from "../calls/session.js";
import type { Call, Tool } from "../calls/tool.js";
import { ToolError } from "../calls/tool-error.js";
import { useGraph } from "../review/use-graph.js";
import { captureDiff, diffTooLarge, parseDiff, warningsOf } from "./load-diff.js";

export const MAX_INLINE_CHARS = 400_000;
const MIN_CACHED_CHARS = 30_000;

export const language = z.string().min(2).max(32).optional();
export const repository = z.string().min(1).max(200);
export const diffText = z.string().min(10).max(MAX_INLINE_CHARS).describe("A unified diff.");
export const optionalDiff = diffText
  .optional()
  .describe("A unified diff. Default: the last generate_diff.");

/** The diff that a call names, or else the connection's current one. */
export async function diffFor(text: string | undefined, call: Call): Promise<LoadedDiff> {
  const { MAX_DIFF_CHARS: most } = call.session.runtime.settings;
  if (text && text.length > most) throw diffTooLarge(text.length, most);
  const loaded = text ? await parseDiff(text, call) : await currentDiff(call);
  if (!text && loaded.text.length > most) throw diffTooLarge(loaded.text.length, most);
  call.warnings.push(...warningsOf(loaded));
  call.progress(1, "Read the diff");
  return loaded;
}

/** What every analysis of a diff starts from. */
export async function prepareAnalysis(
  input: { diff?: string; language?: string; repository?: string },
  call: Call,
): Promise<[DiffSubject, Record<string, string | undefined>, QuestionOptions]> {
  const loaded = await diffFor(input.diff, call);
  const { settings, graphCache } = call.session.runtime;
  const isCached = settings.GEMINI_DIFF_CACHE_ENABLED && loaded.text.length >= MIN_CACHED_CHARS;
  const { subject } = loaded;
  if (subject.change.tree && loaded.settings?.context !== false)
    loaded.withEvidence ??= useGraph(
      subject.change,
      { ...loaded.settings, cache: graphCache },
      async (graph) => withGraph(subject, await graph, loaded.settings),
    );
  return [
    (await loaded.withEvidence) ?? subject,
    { Repository: input.repository ?? loaded.repository, Language: input.language },
    forQuestion(call, {
      model: loaded.settings?.model,
      contextCacheSeconds: isCached ? settings.GEMINI_DIFF_CACHE_TTL_S : undefined,
    }),
  ];
}

async function currentDiff({ session, warnings }: Call): Promise<LoadedDiff> {
  const held = await session.diff.read();
  if (!held) {
    throw new ToolError(
      "validation",
      "There is no current diff, or it expired. Call generate_diff, or pass diff.",
      { code: "E_NO_DIFF" },
    );
  }
  if (held.ageMs >= session.runtime.settings.DIFF_STALE_WARNING_MS) {
    warnings.push(
      `The diff is ${Math.round(held.ageMs / 1000)} s old and may be stale. Call generate_diff again.`,
    );
  }
  return held.value;
}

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
  const most = Math.min(session.runtime.settings.MAX_DIFF_CHARS, MAX_INLINE_CHARS);
  if (diff.length > most) throw diffTooLarge(diff.length, most);
  const args = { diff, ...(isNeeded("repository") && { repository: loaded.repository }) };
  return { args, warnings: warningsOf(loaded) };
}
