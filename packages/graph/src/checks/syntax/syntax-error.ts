import type { ChangedFile } from "@codelens/git";
import type { Check, Comparison } from "../../compare/comparison.js";
import { type FileChange, oldPathOf } from "../../compare/file-changes.js";
import { loadLibrary } from "../../compare/load-library.js";
import { VALIDATORS } from "../../languages/validators.js";
import { type Fault, lineAt, type Validator, type ValidatorEntry } from "../../syntax/validator.js";
import { isTemplate, mayBeBrokenOnPurpose } from "./exemptions.js";

/** Each costs a parse of the file. */
const MAX_REPAIRS = 6;

/** Such a file has a finding of its own. */
const CONFLICT_MARKER = /^<{7} /m;

/** A file that parsed before the change, or is new, and certainly does not parse now. */
export const syntaxError: Check = {
  rule: "syntax-error",
  activity: "The check of syntax",
  run(comparison) {
    if (comparison.change.kind === "patch") return [];
    const parsed = new Map(comparison.files.map((each) => [each.path, each]));
    return comparison.ownFiles.flatMap((file) => {
      const { path, kind, status, hunks } = file;
      const entry = VALIDATORS.find(({ paths }) => paths.test(path));
      const code = parsed.get(path);
      if (!entry || kind !== "text" || status === "deleted" || hunks.length === 0) return [];
      if (!(entry.isExact || code?.after?.issue === "syntax-error") || mayBeBrokenOnPurpose(file))
        return [];
      const found = findFault(comparison, entry, file, code);
      if (!found) return [];
      const line = nearestEdit(file, found.line);
      const isElsewhere = line !== found.line;
      return {
        severity: "high",
        file: path,
        line,
        subject: "syntax",
        title: `The file is ${status === "added" ? "not" : "no longer"} valid ${entry.name}`,
        explanation: isElsewhere
          ? `After this edit, it breaks on line ${found.line}. ${found.problem}`
          : found.problem,
        recommendation: "Correct the syntax.",
        evidence: isElsewhere ? [{ file: path, line: found.line, note: "Where it breaks" }] : [],
      };
    });
  },
};

function findFault(
  comparison: Comparison,
  entry: ValidatorEntry,
  file: ChangedFile,
  code?: FileChange,
) {
  const { path } = file;
  const read = (side: "old" | "new", at: string) =>
    comparison.read(side, at).text?.replaceAll("\r\n", "\n");
  const validator = loadLibrary(comparison, entry.name, entry.load)?.validator;
  const text = read("new", path);
  if (text === undefined || !validator) return undefined;
  if (text.length > (entry.maxChars ?? Infinity))
    return void comparison.skip([path], `The file is too large to check as ${entry.name}.`);
  const changed = changedLines(file);
  const fault =
    comparison.keep(`fault ${path}`, () => validator.faultIn(text, path, changed)) ??
    (code && forgottenSeparator(comparison, validator, code, { text, changed }));
  if (!fault || CONFLICT_MARKER.test(text) || isTemplate(file, text, fault.at)) return undefined;
  if (file.status !== "added") {
    const old = read("old", oldPathOf(file));
    if (
      old === undefined ||
      comparison.keep(`old fault ${path}`, () => validator.faultIn(old, path))
    )
      return undefined;
  }
  return { line: lineAt(text, Math.min(fault.at, text.trimEnd().length)), problem: fault.problem };
}

/** A removed line counts as the one that follows it. */
const changedLines = ({ hunks }: ChangedFile) =>
  hunks.flatMap(({ lines }) =>
    lines.flatMap(({ kind, newLine }) => (kind === "context" ? [] : newLine)),
  );

/** A fault may show far from its cause, which is in the change. */
function nearestEdit(file: ChangedFile, line: number): number {
  const nearest = changedLines(file).reduce(
    (best, each) => (Math.abs(each - line) < Math.abs(best - line) ? each : best),
    Infinity,
  );
  return Math.abs(nearest - line) <= 1 || nearest === Infinity ? line : nearest;
}

/** A separator at the end of a changed line, or of the line above one, with which the grammar accepts the file. */
function forgottenSeparator(
  comparison: Comparison,
  validator: Validator,
  { path, before, after }: FileChange,
  { text, changed }: { text: string; changed: number[] },
): Fault | undefined {
  if (before?.issue || after?.issue !== "syntax-error") return undefined;
  const candidates = comparison.keep(`omissions ${path}`, () => {
    const edited = new Set(changed.flatMap((line) => [line - 1, line]));
    const distance = (line: number) =>
      Math.min(
        ...(after.errors ?? []).flatMap((span) => span.map((end) => Math.abs(end - line))),
        text.length,
      );
    let [line, from] = [1, 0];
    return (validator.omissionsIn?.(text) ?? [])
      .flatMap((omission) => {
        line += lineAt(text.slice(from, omission.at), Infinity) - 1;
        from = omission.at;
        return edited.has(line) ? { ...omission, distance: distance(line) } : [];
      })
      .sort((a, b) => a.distance - b.distance)
      .slice(0, MAX_REPAIRS);
  });
  const repairs = candidates.filter(({ at, separator }) => {
    const facts = comparison.parseExcerpt(path, text.slice(0, at) + separator + text.slice(at));
    return facts !== undefined && !facts.issue;
  });
  const [first] = repairs;
  return (
    first && {
      at: first.at,
      problem: `A \`${first.separator}\` is missing at the end of this line.`,
    }
  );
}
