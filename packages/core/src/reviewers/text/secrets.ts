import type { Finding } from "@codelens/findings";
import { isProse, isTest } from "@codelens/git/paths";
import { findingPlacer } from "../../findings/place.js";
import { hashOf } from "../../input/hash.js";
import type { PlacedSecret } from "../../input/redact-file.js";
import { hasAddedLine, type SourceFile } from "../../input/source-file.js";

/** What stands there is usually made up, though less surely than in tests. */
const SAMPLE_CODE =
  /(^|\/)([\w-]*docs?|documentation|examples?|samples?|demos?|mocks?|testing|cypress|\w+Test|[\w.]+\.\w*Tests?)\/|(Tests?|\.stories|\.cy)\.\w+$/;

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
    if (counts && !isSettled && hasAddedLine(source, secret)) surestOfLine.set(secret.line, secret);
  }
  const marksOfLine = new Map<number, string>();
  for (const { line, mark } of source.secrets)
    marksOfLine.set(line, (marksOfLine.get(line) ?? "") + mark);
  // The line is redacted, and a baseline must not accept the next value to stand there.
  const placeSecret = (line: number, endLine: number) => {
    const placed = place("secret", { line, endLine });
    const fingerprint = hashOf(placed.fingerprint, marksOfLine.get(line)).slice(0, 16);
    return { ...placed, fingerprint };
  };
  return [...surestOfLine.values()].map(({ name, certainty, line, endLine }) => ({
    ...placeSecret(line, endLine),
    source: "static",
    severity: severityOf({ name, certainty }, path),
    title: `${name} is hard-coded`,
    explanation:
      "Anyone who can read the repository can use it, and once committed it stays in the history after the line is deleted.",
    recommendation:
      "Read it from the environment or a secret store. If it was ever pushed, revoke it and issue a new one.",
    evidence: [],
  }));
}

/** High and above stops a commit, so what is probably made up stays below it. */
function severityOf(
  { name, certainty }: Pick<PlacedSecret, "name" | "certainty">,
  path: string,
): Finding["severity"] {
  if (certainty === "likely") return SAMPLE_CODE.test(path) ? "medium" : "high";
  // Anyone can make a private key for a test, but only a provider can issue a token.
  return name === "Private key" && isTest(path) ? "medium" : "critical";
}
