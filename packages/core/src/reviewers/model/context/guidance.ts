import { pathMatcher } from "../../../input/globs.js";
import type { Redact } from "../../../input/secrets/redact.js";
import type { ReviewOptions } from "../../options.js";

/** Gives, for a path, the sections of the prompt that hold the project's own guidance for it. */
export function guidanceFinder(
  { settings = {}, ruleFiles = [], background }: ReviewOptions,
  redact: Redact,
  maxBytes: number,
): (path: string) => { sections: string[]; warnings: string[] } {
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
  return (path) => {
    const own = entries.filter((entry) => entry.applies(path)).map(({ text }) => text);
    const all = [...own, ...focus, ...known];
    let left = maxBytes;
    // The shortest first, so that one long rule file does not keep out all the rest.
    const tooLong = all
      .toSorted((a, b) => a.length - b.length)
      .filter((text) => {
        left -= Buffer.byteLength(text);
        return left < 0;
      });
    const warnings = tooLong.map(
      (text) =>
        `The model's context has no room for this, so it was left out: ${text.split("\n", 1)}.`,
    );
    return { sections: all.filter((text) => !tooLong.includes(text)), warnings };
  };
}

/** No line of the text can pose as a heading. */
export function quotedSection(heading: string, text: string): string {
  return `${heading}\n${text.replaceAll("\r\n", "\n").replace(/^/gm, "> ")}\n`;
}
