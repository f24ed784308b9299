import { worktreeGuard } from "@codelens/git/files";
import type { Place } from "./roots.js";

/** The places that must not be sent or shown, each with the reason. A symlink is judged at both ends. */
export async function findWithheld(
  places: readonly Place[],
  signal?: AbortSignal,
): Promise<Map<Place, string>> {
  const withheld = new Map<Place, string>();
  for (const root of new Set(places.map((place) => place.root))) {
    const own = places.filter((place) => place.root === root);
    const paths = own.flatMap(({ path, named }) => [path, named]);
    const whyWithheld = await worktreeGuard(root, paths, { signal });
    for (const place of own) {
      const reason = whyWithheld(place.path) ?? whyWithheld(place.named);
      if (reason) withheld.set(place, neverSent(reason));
    }
  }
  return withheld;
}

export const neverSent = (reason: string) => `it is ${reason}, and is never sent or shown`;

export const whyRefused = async (place: Place, signal?: AbortSignal) =>
  (await findWithheld([place], signal)).get(place);
