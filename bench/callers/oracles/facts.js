import { repoPath } from "./checkout.js";

/**
 * Reads what a compiler's helper prints: a line of JSON `{ what, file, line, name, key }` for each
 * "file", "function", "method", "call" and "unresolved". Untracked files are dropped.
 */
export function readFacts(output, root, tracked) {
  const wanted = new Set(tracked);
  const facts = output
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line))
    .map((fact) => ({ ...fact, path: repoPath(root, fact.file) }))
    .filter(({ path }) => wanted.has(path));
  const all = (...kinds) => facts.filter(({ what }) => kinds.includes(what));
  return {
    files: [...new Set(all("file").map(({ path }) => path))],
    definitions: all("function", "method").map((fact) => ({
      keys: [fact.key],
      kind: fact.what,
      ...fact,
    })),
    calls: all("call"),
    unresolved: all("unresolved"),
  };
}
