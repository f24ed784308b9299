import { bySeverity, type Finding, isAtLeast, type Severity } from "@codelens/findings";
import { compareText, groupBy } from "@codelens/findings/lists";
import { InputError } from "@codelens/git";
import { haveSimilarTitles } from "../merge/merge.js";

export const BASELINE_FILE = ".codelens-baseline.json";

/** The findings that a project has accepted. */
export interface Baseline {
  version: 1;
  /** Only the fingerprint and the severity are matched. The rest is for people. */
  findings: {
    fingerprint: string;
    /** A more severe finding with this fingerprint is not accepted. */
    severity?: Severity;
    rule?: string;
    file?: string;
    title?: string;
    reason?: string;
  }[];
}

/** Rejects with an `InputError` that names the fault. An empty file is an empty baseline. */
export async function parseBaseline(text: string, name = BASELINE_FILE): Promise<Baseline> {
  const refuse = (problem: string) => new InputError("bad-settings", `${name} ${problem}`);
  if (!text.trim()) return { version: 1, findings: [] };
  if (/^(<{7}|>{7}) /m.test(text))
    throw refuse("has a merge conflict. Keep the entries of both sides.");
  let json: unknown;
  try {
    json = JSON.parse(text.trim());
  } catch (error) {
    throw refuse(`is not JSON: ${(error as Error).message}. Mend it, or delete it to start anew.`);
  }
  const { data, error } = (await import("./baseline-schema.js")).baselineSchema.safeParse(json);
  if (data) return data;
  const { version } = Object(json);
  if (typeof version === "number" && version > 1)
    throw refuse(`has version ${version}, and this CodeLens reads version 1. Upgrade CodeLens.`);
  const [{ path = [], message = "" } = {}] = error.issues;
  throw refuse(
    `is no baseline: ${path.join(".") || "the top level"}: ${message}. It should be like {"version": 1, "findings": [{"fingerprint": "…"}]}.`,
  );
}

type Entry = Baseline["findings"][number];

/** Gives the entry that accepts a finding, if there is one. */
export function baselineMatcher(
  baseline: Baseline | undefined,
): (finding: Finding) => Entry | undefined {
  const entries = groupBy(baseline?.findings ?? [], ({ fingerprint }) => fingerprint);
  return (finding) => entries.get(finding.fingerprint)?.find((entry) => accepts(entry, finding));
}

/** A model's findings of one category on one line share a fingerprint, whatever they say. */
function accepts({ severity, title }: Entry, finding: Finding): boolean {
  if (severity) return isAtLeast(severity, finding.severity);
  // With no severity to go by, an entry accepts any wording, except of a critical finding.
  const isCritical = finding.source === "model" && finding.severity === "critical";
  return !isCritical || title === undefined || haveSimilarTitles({ title }, finding);
}

/** The text of a baseline with `findings` added. Its order is fixed, which keeps merges simple. */
export function extendBaseline(
  baseline: Baseline | undefined,
  findings: readonly Finding[],
  reason?: string,
): { text: string; added: number } {
  const entryFor = baselineMatcher(baseline);
  // The most severe last, so that it wins among those with one fingerprint.
  const added = findings.filter((finding) => !entryFor(finding)).sort((a, b) => bySeverity(b, a));
  const entries = new Map(
    added.map(({ fingerprint, severity, rule, file, title }): [string, Entry] => [
      fingerprint,
      { fingerprint, severity, rule, file, title, ...(reason && { reason }) },
    ]),
  );
  const order = ({ file = "", fingerprint }: Entry) => `${file}\0${fingerprint}`;
  const all = [...(baseline?.findings ?? []), ...entries.values()].sort((a, b) =>
    compareText(order(a), order(b)),
  );
  const text = `${JSON.stringify({ version: 1, ...baseline, findings: all }, null, 2)}\n`;
  return { text, added: entries.size };
}
