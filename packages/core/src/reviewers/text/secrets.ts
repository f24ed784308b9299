import type { Severity } from "@codelens/findings";
import { isProse, isTest } from "@codelens/git/paths";
import { pathMatcher } from "../../input/globs.js";
import type { PlacedSecret } from "../../input/redact-file.js";
import type { TextCheck } from "./text-check.js";

/** Secrets in these paths are usually fake, though less surely than in tests. */
const SAMPLE_CODE =
  /(^|\/)([\w-]*docs?|documentation|examples?|samples?|demos?|mocks?|testing|cypress|\w+Test|[\w.]+\.\w*Tests?)\/|(Tests?|\.stories|\.cy)\.\w+$/;

/** Reports the secrets that the change adds. */
export const secrets: TextCheck = {
  rule: "secret",
  run(source, { allowSecrets = [] }) {
    const { path } = source.file;
    if (!source.mayAddSecret()) return [];
    // Tests and documentation are full of made-up passwords; only a provider's format counts there.
    const strict = isTest(path) || isProse(path);
    const bestOfLine = new Map<number, PlacedSecret>();
    const digestsOfLine = new Map<number, string>();
    for (const secret of source.secrets) {
      const { line, certainty, digest } = secret;
      const counts = certainty === "certain" || (certainty === "likely" && !strict);
      const isSettled = bestOfLine.get(line)?.certainty === "certain";
      if (counts && !isSettled && source.hasAddedLine(secret)) bestOfLine.set(line, secret);
      digestsOfLine.set(line, (digestsOfLine.get(line) ?? "") + digest);
    }
    if (bestOfLine.size === 0 || pathMatcher(allowSecrets)(path)) return [];
    return [...bestOfLine.values()].map((secret) => ({
      line: secret.line,
      endLine: secret.endLine,
      // The line is hashed redacted, so without a salt a baseline would also accept a new secret there.
      salt: digestsOfLine.get(secret.line),
      severity: severityOf(secret, path),
      title: `${secret.name} is hard-coded`,
      explanation:
        "Anyone who can read the repository can use it, and once committed it stays in the history after the line is deleted.",
      recommendation:
        "Read it from the environment or a secret store. If it was ever pushed, revoke it and issue a new one.",
    }));
  },
};

/** High and above stops a commit, so what is probably made up stays below it. */
function severityOf({ name, certainty }: PlacedSecret, path: string): Severity {
  if (certainty === "likely") return SAMPLE_CODE.test(path) ? "medium" : "high";
  // Anyone can make a private key for a test, but only a provider can issue a token.
  return name === "Private key" && isTest(path) ? "medium" : "critical";
}
