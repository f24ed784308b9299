import { type DiffSubject, type QuestionOptions, withGraph } from "@codelens/core/questions";
import * as z from "zod";
import { forAnalysis } from "../calls/models.js";
import type { LoadedDiff } from "../calls/session.js";
import type { Call } from "../calls/tool.js";
import { ToolError } from "../calls/tool-error.js";
import { useGraph } from "../review/use-graph.js";
import { diffTooLarge, parseDiff, warningsOf } from "./load-diff.js";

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
  const { MAX_DIFF_CHARS: most } = call.session.host.settings;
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
  const { settings, graphCache } = call.session.host;
  const isCached = settings.GEMINI_DIFF_CACHE_ENABLED && loaded.text.length >= MIN_CACHED_CHARS;
  const { subject } = loaded;
  if (subject.change.tree && loaded.settings?.context !== false)
    loaded.informed ??= useGraph(
      subject.change,
      { ...loaded.settings, cache: graphCache },
      async (graph) => withGraph(subject, await graph, loaded.settings),
    );
  return [
    (await loaded.informed) ?? subject,
    { Repository: input.repository ?? loaded.repository, Language: input.language },
    forAnalysis(call, {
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
  if (held.ageMs >= session.host.settings.DIFF_STALE_WARNING_MS) {
    warnings.push(
      `The diff is ${Math.round(held.ageMs / 1000)} s old and may be stale. Call generate_diff again.`,
    );
  }
  return held.value;
}
