import type { Finding } from "@codelens/findings";
import { findingLocator, salted } from "../../findings/anchor/locate.js";
import type { ReviewInput } from "../../input/read-input.js";
import type { Settings } from "../../settings/settings.js";
import { NO_RESULT, type ReviewerResult } from "../result.js";
import { conflictMarkers } from "./conflict-markers.js";
import { secrets } from "./secrets.js";
import type { TextCheck } from "./text-check.js";

const CHECKS: TextCheck[] = [secrets, conflictMarkers];

export function reviewText({ sources }: ReviewInput, settings: Settings = {}): ReviewerResult {
  const findings = [...sources.values()].flatMap((source) => {
    const place = findingLocator(source);
    return CHECKS.flatMap(({ rule, run }) =>
      run(source, settings).map(({ line, endLine, salt, ...words }): Finding => {
        const placed = place(rule, { line, endLine });
        const fingerprint = salted(placed.fingerprint, salt);
        return { ...placed, fingerprint, source: "static", ...words, evidence: [] };
      }),
    );
  });
  return { ...NO_RESULT, findings, rules: CHECKS.map(({ rule }) => rule) };
}
