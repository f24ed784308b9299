import { posix } from "node:path";
import { isTest } from "@codelens/git/paths";
import type { Part } from "./chunks.js";

/**
 * The parts that should be read together: a file with its tests and its header, joined with the
 * changed files that it uses or is used by while they fit. Families are in path order, which keeps
 * folders together.
 */
export function toFamilies(parts: readonly Part[], fits: (family: Part[]) => boolean): Part[][] {
  const families = byName(parts);
  const familyOf = new Map(families.flatMap((family) => family.map(({ path }) => [path, family])));
  const place = new Map(families.map((family, index) => [family, index]));
  for (const { path, snippets } of families.flat()) {
    for (const { file } of snippets) {
      const [own, other] = [familyOf.get(path), familyOf.get(file)];
      if (!own || !other || own === other || !fits([...own, ...other])) continue;
      const isOwnFirst = (place.get(own) ?? 0) < (place.get(other) ?? 0);
      const [first, second] = isOwnFirst ? [own, other] : [other, own];
      for (const part of second) familyOf.set(part.path, first);
      first.push(...second.splice(0));
    }
  }
  return families.filter((family) => family.length > 0);
}

function byName(parts: readonly Part[]): Part[][] {
  const ordered = parts.toSorted((a, b) => a.path.localeCompare(b.path, "en") || a.index - b.index);
  const families = new Map<string, Part[]>();
  const homeOfStem = new Map<string, string>();
  const join = (home: string, part: Part) =>
    families.get(home)?.push(part) ?? families.set(home, [part]);
  const homeOf = (path: string) => `${posix.dirname(path)}/${stemOf(path)}`;
  for (const part of ordered.filter(({ path }) => !isTest(path))) {
    join(homeOf(part.path), part);
    homeOfStem.set(stemOf(part.path), homeOf(part.path));
  }
  for (const part of ordered.filter(({ path }) => isTest(path))) {
    const beside = homeOf(part.path);
    join(families.has(beside) ? beside : (homeOfStem.get(stemOf(part.path)) ?? beside), part);
  }
  return [...families.values()];
}

function stemOf(path: string): string {
  const name = posix.basename(path).replace(/(?<=.)\..*/s, "");
  return name.replace(/^test_|[_-](test|spec)$|Tests?$/g, "");
}
