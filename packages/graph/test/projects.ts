import { createRepo } from "@codelens/testing";
import { find } from "./breaks.js";

/**
 * Reviews many small projects at once, each in a folder. A file is its text, or `[old, new]` with
 * `null` for none. Gives each project's findings as `file:line`, by its name.
 */
export async function reviewProjects(projects) {
  const [before, after] = [{}, {}];
  for (const [n, files] of Object.values(projects).entries())
    for (const [path, content] of Object.entries(files)) {
      const [old, now] = Array.isArray(content) ? content : [content];
      if (old !== null) before[`p${n}/${path}`] = old;
      if (now !== undefined) after[`p${n}/${path}`] = now;
    }
  const { references } = await find(createRepo(before).write(after));
  return Object.fromEntries(
    Object.keys(projects).map((name, n) => [
      name,
      references
        .filter(({ file }) => file.startsWith(`p${n}/`))
        .map(({ file, line }) => `${file.slice(file.indexOf("/") + 1)}:${line}`),
    ]),
  );
}

/** A file before and after one replacement. */
export function edited(text, old, now = "") {
  if (!text.includes(old)) throw new Error(`The text lacks ${old}.`);
  return [text, text.replace(old, () => now)];
}

export const each = (projects, found) =>
  Object.fromEntries(Object.keys(projects).map((name) => [name, found]));
