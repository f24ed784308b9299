import type { ReviewOptions } from "../pipeline/options.js";
import { pathMatcher } from "../triage/globs.js";

/** Gives, for a path, the sections of the prompt that hold the project's own guidance for it. */
export function guidanceFinder(
  { settings = {}, ruleFiles = [], background }: ReviewOptions,
  redact: (text: string) => string,
): (path: string) => string[] {
  const section = (heading: string, text: string) => quotedSection(redact(heading), redact(text));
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
  const known = background ? [section("BACKGROUND", background)] : [];
  return (path) => [
    ...entries.filter((entry) => entry.applies(path)).map(({ text }) => text),
    ...focus,
    ...known,
  ];
}

/** No line of the text can pose as a heading. */
export function quotedSection(heading: string, text: string): string {
  return `${heading}\n${text.replaceAll("\r\n", "\n").replace(/^/gm, "> ")}\n`;
}
