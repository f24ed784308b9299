import type { Change } from "@codelens/git";
import { vendoredIn, whyWithheld } from "@codelens/git/files";
import { languageOf } from "../languages/languages.js";

/**
 * The change without the code whose definitions no finding may name: what is never shown, and
 * copies of other projects. Those files then count as unchanged.
 */
export async function ownChange(change: Change): Promise<Change> {
  const code = change.files.filter(({ path }) => languageOf(path));
  const isVendored = await vendoredIn(
    change,
    code.map(({ path }) => path),
  );
  const dropped = new Set(
    code.filter(
      (file) => whyWithheld(file) || (file.attributes?.vendored !== false && isVendored(file.path)),
    ),
  );
  return { ...change, files: change.files.filter((file) => !dropped.has(file)) };
}
