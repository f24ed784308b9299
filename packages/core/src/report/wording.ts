import { count, type Finding, type Fix, listSome, SEVERITIES } from "@codelens/findings";
import { groupBy } from "@codelens/findings/lists";
import type { SuppressedFinding } from "../findings/suppress/suppress.js";
import type { Gap, Usage } from "../reviewers/result.js";

export function countBySeverity(findings: readonly Pick<Finding, "severity">[]): string {
  return SEVERITIES.map((level) => [findings.filter((f) => f.severity === level).length, level])
    .filter(([amount]) => amount)
    .map((pair) => pair.join(" "))
    .join(", ");
}

type NameFiles = (paths: string[]) => string;

export function describeGap({ cause, reason, files }: Gap, name: NameFiles = listSome): string {
  if (files.length === 0) return reason;
  return `${reason} Not ${cause === "check" ? "checked" : "reviewed"}: ${name(files)}.`;
}

const SUPPRESSORS = {
  comment: "an ignore comment",
  "new-comment": "an ignore comment that this change adds",
  baseline: "the baseline",
  dismissal: "the dismissal of an earlier finding",
};

function suppressedAt(place: string, finding: SuppressedFinding): string {
  const { severity, title, by, reason } = finding;
  return `${title} (${severity}, ${place}), by ${SUPPRESSORS[by]}${reason ? `: ${reason}` : ""}`;
}

const placeOf = ({ file, line }: SuppressedFinding) => `${file}:${line}`;

export const describeSuppressed = (finding: SuppressedFinding) =>
  suppressedAt(placeOf(finding), finding);

/** One line for those that differ only in their place. */
export function listSuppressed(findings: readonly SuppressedFinding[]): string[] {
  const alike = groupBy(findings, (finding) => suppressedAt("", finding));
  return Array.from(alike.values(), (group) =>
    suppressedAt(listSome(group.map(placeOf)), group[0] as SuppressedFinding),
  );
}

export const HOW_TO_ADD_A_MODEL =
  "For bugs in logic, set GEMINI_API_KEY or CODELENS_MODEL_URL, or have your coding agent run codelens brief.";

export const NOT_DONE = "Asked for, and not found in the change";

export function describeUsage(usage: Usage): string {
  const { model, calls, cachedCalls, inputTokens, cachedInputTokens, outputTokens } = usage;
  if (usage.isAgent) return `${model}, in agent mode: CodeLens called no model`;
  const [input, output] = [inputTokens, outputTokens].map((each) => each.toLocaleString("en-US"));
  const reused = cachedInputTokens ? ` (${cachedInputTokens.toLocaleString("en-US")} cached)` : "";
  const cached = cachedCalls > 0 ? `, ${cachedCalls} more answered from the cache` : "";
  return `${model}: ${count(calls, "call")}${cached}, ${input} tokens in${reused}, ${output} out`;
}

/** A fix as the lines of a diff, each starting with `-` or `+`. */
export function fixAsDiff({ original, replacement }: Fix): string[] {
  const marked = (sign: string, text: string) => text.split("\n").map((row) => sign + row);
  return [...marked("-", original), ...(replacement ? marked("+", replacement) : [])];
}

export const removedAsDiff = (lines: readonly string[]) => lines.map((line) => `-${line}`);
