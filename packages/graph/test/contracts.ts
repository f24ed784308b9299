import { createRepo } from "@codelens/testing";
import { expect } from "vitest";
import { find } from "./breaks.js";

const EDIT = /«([^«»→]*)→([^«»]*)»/g;

/**
 * Reviews the files with each `«old→new»` edited, and expects a broken reference on just the lines
 * that end in `BROKEN`. Gives the findings.
 */
export async function expectBreaks(files: Record<string, string>) {
  const sideOf = (part: string) =>
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path, text.replace(EDIT, part)]),
    );
  const after = sideOf("$2");
  const { references } = await find(createRepo(sideOf("$1")).write(after));
  const marked = Object.entries(after).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, at) => (/BROKEN\r?$/.test(line) ? `${path}:${at + 1}` : [])),
  );
  const shown = (place: string) => {
    const [path = "", line] = place.split(":");
    return `${place} ${after[path]?.split("\n")[Number(line) - 1]?.trim()}`;
  };
  const found = references.map(({ file, line }) => `${file}:${line}`);
  expect(found.map(shown).sort()).toEqual(marked.map(shown).sort());
  return references;
}
