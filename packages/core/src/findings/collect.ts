import { type Finding, isAtLeast } from "@codelens/findings";
import type { ReviewInput } from "../input/read-input.js";
import type { Settings } from "../settings/settings.js";
import { mergeAnalyzed, mergeFindings } from "./merge/merge.js";
import { type SuppressOptions, suppress } from "./suppress/suppress.js";

/** The rules of a model's findings. */
export const CATEGORIES = [
  "correctness",
  "security",
  "concurrency",
  "error-handling",
  "resource-leak",
  "performance",
  "compatibility",
  "testing",
  "convention",
  "style",
] as const;

export type Collected = ReturnType<typeof collectFindings>;

/** Makes one list of all reviewers' findings: deduplicated, without suppressed or minor ones. */
export function collectFindings(
  all: readonly Finding[],
  input: ReviewInput,
  options: SuppressOptions & { settings?: Settings },
) {
  const { minSeverity = "low", failOn = "none" } = options.settings ?? {};
  // A reviewer that finished later may have opened a file that shows a value to be a secret.
  const masked = all.map((finding) => {
    const { excerpt } = finding;
    const lines = excerpt?.lines.map(input.maskKnown) ?? [];
    return excerpt ? { ...finding, excerpt: { ...excerpt, lines } } : finding;
  });
  // Analyzers' duplicates are merged before suppression, or suppressing a finding would expose its
  // duplicate. Other merging comes after, so that suppressing one finding does not hide another.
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
