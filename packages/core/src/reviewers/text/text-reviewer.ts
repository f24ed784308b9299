import type { Finding } from "@codelens/findings";
import { pathMatcher } from "../../input/globs.js";
import type { Prepared } from "../../input/read-input.js";
import type { Settings } from "../../settings/settings.js";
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
