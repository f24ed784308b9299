import type { Unchecked } from "@codelens/findings";
import { groupBy } from "@codelens/findings/lists";
import type { Change } from "@codelens/git";
import type { Check, Comparison, Query } from "../compare/comparison.js";
import { NO_ROOM } from "../compare/file-store.js";
import { LIMITS, TOO_MANY_FINDINGS } from "../compare/limits.js";
import { languageOf } from "../languages/languages.js";
import { apiChange } from "./api-change.js";
import { brokenReference } from "./broken-reference.js";
import { changedResult } from "./changed-result.js";
import { CONTRACTS } from "./contracts/index.js";
import { LEFTOVER_NAMES } from "./leftover-names/index.js";
import { lostNamespace } from "./lost-namespace.js";
import { MANIFESTS } from "./manifests/index.js";
import { NEW_CODE } from "./new-code/index.js";
import { SYNTAX } from "./syntax/index.js";
import { untestedChange } from "./untested-change.js";

export const CHECKS: readonly Check[] = [
  brokenReference,
  changedResult,
  lostNamespace,
  ...NEW_CODE,
  ...CONTRACTS,
  ...MANIFESTS,
  ...SYNTAX,
  ...LEFTOVER_NAMES,
  apiChange,
  untestedChange,
];

/** Runs checks side by side, under the same limits. One that fails leaves a gap, and the others go on. */
export async function runChecks<T extends { file: string }>(
  query: Query,
  checks: readonly Check<T>[],
  { files }: Change,
) {
  const paths = files.map(({ path }) => path);
  const code = paths.filter(languageOf);
  const outcomes = await Promise.all(
    checks.map(async (check) => {
      const outcome = await query((comparison) => run(check, comparison)).catch(
        ({ message }: Error) => ({
          findings: [],
          unchecked: [],
          gaps: [{ files: [], reason: message }],
        }),
      );
      return {
        findings: outcome.findings.map((finding) => ({ rule: check.rule, ...finding })),
        unchecked: outcome.unchecked.map((note) => ({ check: check.rule, ...note })),
        // A gap with no files is one in the whole change, which may have no code but a manifest.
        gaps: outcome.gaps.map(({ files, reason }) => ({
          check: check.rule,
          files: [files, code].find((some) => some.length > 0) ?? paths,
          reason: `${check.activity} could not finish: ${reason}`,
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
  for (const [path, fault] of faults) comparison.stop([path], fault);
  // What went unparsed may hold the name that seems to be missing.
  if ([...faults.values()].includes(NO_ROOM)) {
    gaps.push({ files: files.map(({ path }) => path), reason: NO_ROOM });
    // No further file can mend that, so it does not wait for any.
    comparison.missing.clear();
    return { findings: [], unchecked, gaps };
  }
  const unlisted = found.slice(LIMITS.findings).map(({ file }) => file);
  comparison.stop(unlisted, TOO_MANY_FINDINGS);
  return { findings: found.slice(0, LIMITS.findings), unchecked, gaps };
}

/** One entry for each check and reason. */
function merged(notes: Unchecked[]): Unchecked[] {
  const groups = groupBy(notes, ({ check, reason }) => `${check} ${reason}`);
  return [...groups.values()].flatMap((same) => {
    const files = [...new Set(same.flatMap((each) => each.files))];
    return same[0] && files.length > 0 ? { ...same[0], files } : [];
  });
}
