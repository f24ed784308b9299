import type { Change } from "@codelens/git";
import type { Coverage } from "../change/coverage.js";
import { screen } from "../change/screen.js";
import { pathsOfSides } from "../change/side-paths.js";
import type { Sides } from "../change/sides.js";
import { isShipped } from "./audience.js";
import { type ApiChange, describeLosses } from "./describe.js";
import { goPackages } from "./go/packages.js";
import { npmPackages } from "./npm/packages.js";
import { documentedIn } from "./python/documented.js";
import { pythonPackages } from "./python/packages.js";
import { Snapshot } from "./snapshot.js";
import { findTouched } from "./touched.js";

const MAX_FINDINGS = 2000;

/** What the change takes from the public API of the packages in its repository. */
export async function compareApi(
  change: Change,
  sides: Sides,
  coverage: Coverage,
  signal?: AbortSignal,
): Promise<ApiChange[]> {
  const { files, tree } = change;
  if (!tree) return [];
  const losing = await screen(
    files.filter(({ path, oldPath = path }) => isShipped(oldPath)),
    sides,
    (file, excerpts) => findTouched([file], excerpts).touched.size > 0,
  );
  const { touched, words, unparsed } = await sides.settle(() => findTouched(losing, sides));
  if (touched.size === 0) return [];

  const paths = pathsOfSides(change, await tree.list(signal));
  const { comparison, packages } = await sides.settle(() => {
    const old = new Snapshot(sides, "old", paths.old);
    const now = new Snapshot(sides, "new", paths.now);
    const comparison = { old, now, files, touched, words };
    const packages = [npmPackages, pythonPackages, goPackages].flatMap((find) => find(comparison));
    return { comparison, packages };
  });
  const doubtful = packages.flatMap(({ losses }) =>
    losses.filter(({ needsManual }) => needsManual),
  );
  const isDocumented = await documentedIn(change, sides, doubtful, signal);
  for (const found of packages)
    found.losses = found.losses.filter((loss) => !loss.needsManual || isDocumented(loss));
  const changes = await sides.settle(() => describeLosses(change.files, sides, packages));
  const isCut = comparison.old.isCut || comparison.now.isCut || sides.isCut;
  coverage
    .stops(
      isCut ? [...touched] : [],
      "the change reaches too much code. Review fewer files at a time.",
    )
    .stops(
      changes.slice(MAX_FINDINGS).map(({ file }) => file),
      `it lists ${MAX_FINDINGS} changes, and there are more.`,
    )
    .needed(
      sides,
      packages.length > 0
        ? [...unparsed.map((path) => ["new", path] as const), ...sides.faultyElsewhere()]
        : [],
    );
  return changes.slice(0, MAX_FINDINGS);
}
