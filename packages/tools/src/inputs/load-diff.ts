import type { Settings } from "@codelens/core";
import { diffSubject } from "@codelens/core/questions";
import { listSome } from "@codelens/findings";
import { type Change, captureChange, InputError, parseChange, type Selector } from "@codelens/git";
import { toPatch } from "@codelens/git/patch";
import { describeRepository, findRepositoryRoot } from "@codelens/git/repository";
import type { LoadedDiff } from "../calls/session.js";
import type { Call } from "../calls/tool.js";
import { ToolError, tooLarge } from "../calls/tool-error.js";
import { addFilters, rootOfPatch } from "../review/patch-filters.js";
import { loadProjectSettings, loadRepositorySettings } from "../review/repository-settings.js";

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
  const [{ name }, { warnings, ...own }] = await Promise.all([
    describeRepository(change.root ?? folder, cancel),
    loadRepositorySettings(folder, change, { signal: cancel }),
  ]);
  change.warnings.push(...warnings);
  const loaded = await load(change, own.settings);
  if (loaded.text.length > MAX_CAPTURED_CHARS)
    throw diffTooLarge(loaded.text.length, MAX_CAPTURED_CHARS);
  return { ...loaded, ...own, repository: name };
}

/** A patch needs no workspace. One that is there says which files are encrypted or ignored. */
export async function parseDiff(text: string, call: Call): Promise<LoadedDiff> {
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
      throw new ToolError("validation", `diff: ${strict.message}`);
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

export function diffTooLarge(size: number, most: number): ToolError {
  return tooLarge(
    "diff",
    size,
    most,
    "Use review_changes or codelens review, which split a change of any size, or raise MAX_DIFF_CHARS.",
  );
}
