import type { Finding } from "@codelens/findings";
import type { Prepared } from "../pipeline/prepare.js";
import type { Settings } from "../settings/settings.js";
import { pathMatcher } from "../triage/globs.js";
import { checkConflictMarkers } from "./conflict-markers.js";
import { checkSecrets } from "./secrets.js";

/** The checks that need no model. */
export function runChecks({ sources }: Prepared, settings: Settings): Finding[] {
  const allowsSecrets = pathMatcher(settings.allowSecrets ?? []);
  return [...sources.byPath].flatMap(([path, source]) => [
    ...(allowsSecrets(path) ? [] : checkSecrets(source)),
    ...checkConflictMarkers(source),
  ]);
}
