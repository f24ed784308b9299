import { posix } from "node:path";
import { isTest } from "@codelens/git/paths";
import type { Chunk } from "./chunks.js";

/**
 * The chunks that should be read together: a file with its tests and its header, joined with the
 * changed files that it uses or is used by while they fit. Groups are in path order, which keeps
 * folders together.
 */
export function groupRelated(
  chunks: readonly Chunk[],
  fits: (group: Chunk[]) => boolean,
): Chunk[][] {
  const groups = byName(chunks);
  const groupOf = new Map(groups.flatMap((group) => group.map(({ path }) => [path, group])));
  const place = new Map(groups.map((group, index) => [group, index]));
  for (const { path, snippets } of groups.flat()) {
    for (const { file } of snippets) {
      const [own, other] = [groupOf.get(path), groupOf.get(file)];
      if (!own || !other || own === other || !fits([...own, ...other])) continue;
      const isOwnFirst = (place.get(own) ?? 0) < (place.get(other) ?? 0);
      const [first, second] = isOwnFirst ? [own, other] : [other, own];
      for (const chunk of second) groupOf.set(chunk.path, first);
      first.push(...second.splice(0));
    }
  }
  return groups.filter((group) => group.length > 0);
}

function byName(chunks: readonly Chunk[]): Chunk[][] {
  const ordered = chunks.toSorted(
    (a, b) => a.path.localeCompare(b.path, "en") || a.index - b.index,
  );
  const groups = new Map<string, Chunk[]>();
  const homeOfStem = new Map<string, string>();
  const join = (home: string, chunk: Chunk) =>
    groups.get(home)?.push(chunk) ?? groups.set(home, [chunk]);
  const homeOf = (path: string) => `${posix.dirname(path)}/${stemOf(path)}`;
  for (const chunk of ordered.filter(({ path }) => !isTest(path))) {
    join(homeOf(chunk.path), chunk);
    homeOfStem.set(stemOf(chunk.path), homeOf(chunk.path));
  }
  for (const chunk of ordered.filter(({ path }) => isTest(path))) {
    const beside = homeOf(chunk.path);
    join(groups.has(beside) ? beside : (homeOfStem.get(stemOf(chunk.path)) ?? beside), chunk);
  }
  return [...groups.values()];
}

function stemOf(path: string): string {
  const name = posix.basename(path).replace(/(?<=.)\..*/s, "");
  return name.replace(/^test_|[_-](test|spec)$|Tests?$/g, "");
}
