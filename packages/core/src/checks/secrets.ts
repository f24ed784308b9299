import type { Finding } from "../report/report.js";
import { findingPlacer } from "../source/place-finding.js";
import type { PlacedSecret, SourceFile } from "../source/source-file.js";
import { isProse, isTest } from "../triage/path-kinds.js";

/** Reports the secrets that the change adds. */
export function checkSecrets(source: SourceFile): Finding[] {
  const { path } = source.file;
  // Tests and documentation are full of made-up passwords; only a provider's format counts there.
  const strict = isTest(path) || isProse(path);
  const place = findingPlacer(source);
  const surestOfLine = new Map<number, PlacedSecret>();
  for (const secret of source.secrets) {
    const counts = secret.certainty === "certain" || (secret.certainty === "likely" && !strict);
    const isSettled = surestOfLine.get(secret.line)?.certainty === "certain";
    if (counts && !isSettled && isAdded(secret, source)) surestOfLine.set(secret.line, secret);
  }
  return [...surestOfLine.values()].map(({ name, certainty, line, endLine }) => ({
    ...place("secret", { line, endLine }),
    source: "static",
    severity: certainty === "certain" ? "critical" : "high",
    title: `${name} is hard-coded`,
    explanation:
      "Anyone who can read the repository can use it, and once committed it stays in the history after the line is deleted.",
    recommendation:
      "Read it from the environment or a secret store. If it was ever pushed, revoke it and issue a new one.",
    evidence: [],
  }));
}

function isAdded({ line, endLine }: PlacedSecret, { added }: SourceFile): boolean {
  for (let number = line; number <= endLine; number++) if (added.has(number)) return true;
  return false;
}
