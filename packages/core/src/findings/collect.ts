import { type Finding, isAtLeast, type Severity } from "@codelens/findings";
import type { ReviewInput } from "../input/read-input.js";
import { mergeFindings } from "./merge/merge.js";
import { mergeAnalyzed } from "./merge/merge-analyzed.js";
import { CATEGORIES } from "./rules.js";
import { type SuppressOptions, suppress } from "./suppress/suppress.js";

interface CollectOptions extends SuppressOptions {
  settings?: { minSeverity?: Severity; failOn?: Severity | "none" };
}

export type Collected = ReturnType<typeof collectFindings>;

/** Makes one list of all reviewers' findings: each defect once, less what is accepted or too minor. */
export function collectFindings(
  all: readonly Finding[],
  input: ReviewInput,
  options: CollectOptions,
) {
  const { minSeverity = "low", failOn = "none" } = options.settings ?? {};
  // A reviewer that finished later may have opened a file that shows a value to be a secret.
  const masked = all.map((finding) => {
    const { excerpt } = finding;
    const lines = excerpt?.lines.map(input.maskKnown) ?? [];
    return excerpt ? { ...finding, excerpt: { ...excerpt, lines } } : finding;
  });
  // An analyzer's duplicate goes first, or accepting a finding would bring that out. Other merging
  // comes after, so that a finding is not hidden along with one that it was merged into.
  const knownRules = [...options.knownRules, ...CATEGORIES];
  const { findings: open, ...rest } = suppress(mergeAnalyzed(masked), input, {
    ...options,
    knownRules,
  });
  const merged = mergeFindings(open);
  // A finding that fails the run is never hidden.
  const isShown = ({ severity }: Finding) =>
    isAtLeast(severity, minSeverity) || (failOn !== "none" && isAtLeast(severity, failOn));
  const hidden = merged.filter((finding) => !isShown(finding)).map(({ severity }) => severity);
  return { ...rest, findings: merged.filter(isShown), hidden, minSeverity, failOn };
}
