import type { Unchecked } from "@codelens/findings";
import type { Change } from "@codelens/git";
import type { Check, Comparison, Query } from "../compare/comparison.js";
import { NO_ROOM } from "../compare/file-store.js";
import { LIMITS } from "../compare/limits.js";
import { languageOf } from "../languages/languages.js";

/** Runs checks side by side, under the same limits. One that fails leaves a gap, and the others go on. */
export async function runChecks<T extends { file: string }>(
  query: Query,
  checks: readonly Check<T>[],
  { files }: Change,
) {
  const code = files.flatMap(({ path }) => (languageOf(path) ? path : []));
  const outcomes = await Promise.all(
    checks.map(async (check) => {
      const { rule, activity } = check;
      const { findings, unchecked, gaps } = await query((comparison) =>
        run(check, comparison),
      ).catch(({ message }: Error) => ({
        findings: [],
        unchecked: [],
        gaps: [{ files: code, reason: message }],
      }));
      return {
        findings: findings.map((finding) => ({ ...finding, rule })),
        unchecked: unchecked.map((note) => ({ check: rule, ...note })),
        gaps: gaps.map(({ files, reason }) => ({
          check: rule,
          files,
          reason: `${activity} could not finish: ${reason}`,
        })),
      };
    }),
  );
  return {
    findings: outcomes.flatMap(({ findings }) => findings),
    unchecked: merged(outcomes.flatMap(({ unchecked }) => unchecked)),
    gaps: merged(outcomes.flatMap(({ gaps }) => gaps)),
  };
}

function run<T extends { file: string }>(check: Check<T>, comparison: Comparison) {
  const found = check.run(comparison);
  const { faults, files, unchecked, gaps } = comparison;
  // Any file that it asked for may have stood between a use and its definition.
  for (const [path, fault] of faults)
    if (!comparison.isChanged(path)) comparison.stop([path], fault);
  // What went unparsed may hold the name that seems to be missing.
  if ([...faults.values()].includes(NO_ROOM)) {
    comparison.stop(
      files.map(({ path }) => path),
      NO_ROOM,
    );
    return { findings: [], unchecked, gaps };
  }
  comparison.stop(
    found.slice(LIMITS.findings).map(({ file }) => file),
    `it lists ${LIMITS.findings} findings, and there are more.`,
  );
  return { findings: found.slice(0, LIMITS.findings), unchecked, gaps };
}

/** One entry for each check and reason. */
function merged(notes: Unchecked[]): Unchecked[] {
  const groups = new Map<string, { note: Unchecked; files: Set<string> }>();
  for (const note of notes) {
    const key = `${note.check} ${note.reason}`;
    const group = groups.get(key) ?? { note, files: new Set() };
    for (const path of note.files) group.files.add(path);
    groups.set(key, group);
  }
  return [...groups.values()].flatMap(({ note, files }) =>
    files.size > 0 ? { ...note, files: [...files] } : [],
  );
}
