import { dirname, join } from "node:path";
import { pathMatcher } from "@codelens/core";
import { repositoryFinder } from "@codelens/git/files";
import { loadProjectSettings } from "../review/repository-settings.js";
import { pathBelow } from "../workspace/paths.js";

export const IGNORED = "it is ignored by the settings. Name a file itself to send it";

/** Tells whether the settings' `ignore` covers a file: those of its own repository, or of the workspace. */
export function ignoreChecker(warnings: string[], signal?: AbortSignal) {
  const repositoryAt = repositoryFinder();
  const matchers = new Map<string, (path: string) => boolean>();

  async function matcherOf(project: string) {
    const known = matchers.get(project);
    if (known) return known;
    const loaded = await loadProjectSettings(project, [], signal);
    warnings.push(...loaded.warnings);
    const matcher = pathMatcher(loaded.settings.ignore ?? []);
    matchers.set(project, matcher);
    return matcher;
  }

  return async (root: string, path: string): Promise<boolean> => {
    const location = join(root, path);
    for (const project of new Set(
      [dirname(location), root].map((folder) => repositoryAt(folder) ?? root),
    ))
      if ((await matcherOf(project))(pathBelow(project, location) ?? path)) return true;
    return false;
  };
}
