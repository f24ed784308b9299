import type { RuleFile } from "../settings/rule-files.js";
import type { Settings } from "../settings/settings.js";
import { pathMatcher } from "../triage/globs.js";

/** Gives, for a path, the sections of the prompt that hold the project's own guidance for it. */
export function guidanceFinder(
  settings: Settings,
  ruleFiles: readonly RuleFile[],
  redact: (text: string) => string,
): (path: string) => string[] {
  const section = (heading: string, text: string) =>
    `${redact(heading)}\n${redact(text).replace(/^/gm, "> ")}\n`;
  const entries = [
    ...ruleFiles.map(({ path, text }) => {
      const folder = path.slice(0, path.lastIndexOf("/") + 1);
      const scope = folder ? `files in ${JSON.stringify(folder)}` : "all files";
      return {
        applies: (file: string) => file.startsWith(folder),
        text: section(`GUIDANCE from ${JSON.stringify(path)}, for ${scope}`, text),
      };
    }),
    ...(settings.instructions ?? []).map(({ paths, text }) => ({
      applies: pathMatcher(paths),
      text: section(`GUIDANCE for files matching ${JSON.stringify(paths)}`, text),
    })),
  ];
  const focus = settings.focus?.length ? [section("FOCUS", settings.focus.join("\n"))] : [];
  return (path) => [
    ...entries.filter((entry) => entry.applies(path)).map(({ text }) => text),
    ...focus,
  ];
}
