const compare = (a, b) => Number(a > b) - Number(a < b);
const byPlace = (a, b) => compare(a.path, b.path) || a.line - b.line || compare(a.name, b.name);
const distinct = (sites) =>
  [...new Map(sites.map((site) => [JSON.stringify(site), site])).values()].sort(byPlace);

/**
 * Joins what an oracle found and prints it, sorted so that two runs can be compared.
 *
 * A definition is `{ keys, path, name, line, kind }`, with a key for each overload. A call is
 * `{ key, path, line }`, and is dropped if no definition has its key. Calls to one function on
 * one line count once. `unresolved` holds `{ path, line, name }` where the oracle has no opinion.
 */
export function printTruth({ oracle, files, definitions, calls, unresolved }) {
  const callsByKey = new Map();
  for (const { key, path, line } of calls) {
    if (!callsByKey.has(key)) callsByKey.set(key, []);
    callsByKey.get(key).push({ path, line });
  }
  const functions = definitions.map(({ keys, path, name, line, kind }) => {
    const sites = keys.flatMap((key) => callsByKey.get(key) ?? []);
    return { path, name, line, kind, calls: distinct(sites) };
  });
  const truth = {
    oracle,
    files: files.toSorted(),
    functions: distinct(functions),
    unresolved: distinct(unresolved.map(({ path, line, name }) => ({ path, line, name }))),
  };
  console.log(JSON.stringify(truth));
}
