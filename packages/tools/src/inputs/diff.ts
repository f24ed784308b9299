import type { Settings } from "@codelens/core";
import {
  type DiffSubject,
  diffSubject,
  type QuestionOptions,
  withGraph,
} from "@codelens/core/questions";
import { listSome } from "@codelens/findings";
import { type Change, captureChange, InputError, parseChange, type Selector } from "@codelens/git";
import { toPatch } from "@codelens/git/patch";
import { describeRepository, findRepositoryRoot } from "@codelens/git/repository";
import * as z from "zod";
import { forQuestion } from "../calls/models.js";
import type { LoadedDiff, Session } from "../calls/session.js";
import type { Call, Tool } from "../calls/tool.js";
import { ToolError, tooLarge } from "../calls/tool-error.js";
import { addFilters, rootOfPatch } from "../review/patch-filters.js";
import { loadProjectSettings, loadRepositorySettings } from "../review/repository-settings.js";
import { useGraph } from "../review/use-graph.js";
import { readWatched } from "./watch.js";

const MAX_INLINE_CHARS = 400_000;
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

async function currentDiff(call: Call): Promise<LoadedDiff> {
  const { session, warnings } = call;
  const held = await readWatched(call, session.diff.read, (each) => each?.value.text);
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

const GIT_TIMEOUT_MS = 30_000;
const MAX_CAPTURED_CHARS = 10 * 1024 * 1024;

export async function captureDiff(
  folder: string,
  selector: Selector,
  cancel?: AbortSignal,
): Promise<LoadedDiff> {
  const deadline = AbortSignal.timeout(GIT_TIMEOUT_MS);
  const signal = cancel ? AbortSignal.any([cancel, deadline]) : deadline;
  const change = await captureChange(folder, { ...selector, signal }).catch((error) => {
    if (!deadline.aborted) throw error;
    throw new ToolError(
      "timeout",
      "git took more than 30 s. Use review_changes, which has no such limit.",
      { retryable: false },
    );
  });
  const [{ name }, { warnings, loadRules, ...own }] = await Promise.all([
    describeRepository(change.root ?? folder, cancel),
    loadRepositorySettings(folder, change, { signal: cancel }),
  ]);
  const rules = await loadRules(own.settings);
  change.warnings.push(...warnings, ...rules.warnings);
  const loaded = await load(change, own.settings);
  if (loaded.text.length > MAX_CAPTURED_CHARS)
    throw diffTooLarge(loaded.text.length, MAX_CAPTURED_CHARS);
  return { ...loaded, ...own, ruleFiles: rules.ruleFiles, repository: name };
}

/** A patch needs no workspace. One that is there says which files are encrypted or ignored. */
async function parseDiff(text: string, call: Call): Promise<LoadedDiff> {
  const change = parseLeniently(text);
  const folder = rootOfPatch(change, await call.roots().catch(() => []));
  if (!folder) return load(change);
  const paths = change.files.map(({ path }) => path);
  const [{ settings, warnings }] = await Promise.all([
    loadProjectSettings(findRepositoryRoot(folder) ?? folder, paths, call.signal),
    addFilters(change, folder, { signal: call.signal }),
  ]);
  change.warnings.push(...warnings);
  const own = { ignore: settings.ignore };
  return { ...(await load(change, own)), settings: own };
}

/** Reads a patch as an agent sends one. Agents often write them by hand, and miscount. */
function parseLeniently(text: string): Change {
  try {
    return parseChange(text);
  } catch (strict) {
    if (!(strict instanceof InputError && strict.code === "bad-patch")) throw strict;
    try {
      const change = parseChange(text, { recount: true });
      change.warnings.push(
        "The diff's hunk headers do not match its lines, so it may be cut short, and line numbers may be off.",
      );
      return change;
    } catch {
      throw InputError.usage(`diff: ${strict.message}`);
    }
  }
}

async function load(change: Change, settings?: Settings): Promise<LoadedDiff> {
  const subject = await diffSubject(change, settings);
  const { shown } = subject;
  const total = (side: "additions" | "deletions") =>
    shown.reduce((sum, file) => sum + file[side], 0);
  const stats = { files: shown.length, added: total("additions"), deleted: total("deletions") };
  const loaded = { subject, text: toPatch(shown), stats, generatedAt: new Date().toISOString() };
  if (shown.length === 0 && subject.findings.length === 0) throw noChanges(loaded);
  return loaded;
}

export const emptyPatch = () =>
  new ToolError("validation", "There are no changes to analyse: the patch is empty.", {
    code: "E_NO_CHANGES",
  });

export function noChanges(loaded: LoadedDiff): ToolError {
  const { subject } = loaded;
  const found = subject.findings.map(({ title, file, line }) => `${title} at ${file}:${line}`);
  const message = [
    `There are no changes to analyse in ${subject.redact(subject.change.description)}.`,
    ...warningsOf(loaded),
    ...(found.length > 0 ? [`The built-in checks found: ${listSome(found, 10)}.`] : []),
  ];
  return new ToolError("validation", message.join(" "), { code: "E_NO_CHANGES" });
}

export function warningsOf({ subject: { change, leftOut } }: LoadedDiff): string[] {
  const names = leftOut.map(({ path, reason }) => `${path} (${reason})`);
  return [...change.warnings, ...(names.length > 0 ? [`Left out: ${listSome(names, 10)}.`] : [])];
}

function diffTooLarge(size: number, most: number): ToolError {
  return tooLarge(
    "diff",
    size,
    most,
    "Use review_changes or codelens review, which split a change of any size, or raise MAX_DIFF_CHARS.",
  );
}
