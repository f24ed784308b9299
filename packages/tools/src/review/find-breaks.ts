import type { Change } from "@codelens/git";
import type { BrokenReference } from "@codelens/graph";

/** Not cancellable, like the other checks: a cancelled review still reports what they found. */
export async function findBreaks(change: Change): Promise<BrokenReference[]> {
  if (!change.tree || change.files.every(({ status }) => status === "added")) return [];
  try {
    const { findBrokenReferences } = await import("@codelens/graph");
    const { references, warnings } = await findBrokenReferences(change);
    change.warnings.push(...warnings);
    return references;
  } catch (error) {
    // A partial clone may lack the files to search, and the rest of the review does not need them.
    change.warnings.push(`Broken references were not looked for: ${(error as Error).message}`);
    return [];
  }
}
