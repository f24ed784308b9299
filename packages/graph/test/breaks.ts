import { captureChange } from "@codelens/git";
import { openChangeGraph } from "@codelens/graph";
import { createRepo } from "@codelens/testing";

/** The broken references that a review finds, beside all its other checks and within their limits. */
export async function find(repo, selector = { base: "HEAD" }) {
  const graph = await openChangeGraph(await captureChange(repo.root, selector));
  const notes = [...graph.gaps, ...graph.unchecked].filter(({ check }) => check === RULE);
  return {
    references: graph.findings.filter(({ rule }) => rule === RULE),
    warnings: notes.map(({ reason, files }) => `${reason} Not checked: ${files.join(", ")}.`),
  };
}

const RULE = "broken-reference";

/** What writing `after` over `before` breaks. */
export async function broken(before, after) {
  const { references } = await find(createRepo(before).write(after));
  return references.map(({ file, line, title }) => `${file}:${line} ${title}`);
}
