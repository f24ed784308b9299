import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { readGuard, worktreeAttributes } from "@codelens/git/internal";
import type { Place } from "./inside-root.js";
import { pathBelow } from "./path-below.js";

/** Gives the repository that holds a file, or else its workspace root. It remembers the folders that it saw. */
export function projectFinder(): (location: string, root: string) => string {
  const known = new Map<string, string | undefined>();
  function repositoryAt(folder: string): string | undefined {
    if (!known.has(folder)) {
      const isTop = existsSync(join(folder, ".git"));
      const parent = dirname(folder);
      known.set(folder, isTop ? folder : parent === folder ? undefined : repositoryAt(parent));
    }
    return known.get(folder);
  }
  return (location, root) => repositoryAt(location === root ? root : dirname(location)) ?? root;
}

/** The places that must not be sent or shown, each with the reason. A symlink is judged at both ends. */
export async function findWithheld(
  places: readonly Place[],
  signal?: AbortSignal,
): Promise<Map<Place, string>> {
  const projectOf = projectFinder();
  const byProject = new Map<string, { place: Place; path: string }[]>();
  for (const place of places) {
    for (const name of new Set([place.path, place.named])) {
      const location = join(place.root, name);
      const project = projectOf(location, place.root);
      if (!byProject.has(project)) byProject.set(project, []);
      byProject.get(project)?.push({ place, path: pathBelow(project, location) ?? name });
    }
  }
  const withheld = new Map<Place, string>();
  for (const [project, files] of byProject) {
    const paths = files.map(({ path }) => path);
    const whyWithheld = await readGuard(worktreeAttributes(project), paths, signal);
    for (const { place, path } of files) {
      const reason = whyWithheld(path);
      if (reason) withheld.set(place, neverSent(reason));
    }
  }
  return withheld;
}

export const neverSent = (reason: string) => `it is ${reason}, and is never sent or shown`;

export const whyRefused = async (place: Place, signal?: AbortSignal) =>
  (await findWithheld([place], signal)).get(place);
