/**
 * Tsup's options for a library. `tsc` has checked the sources and left their declarations in
 * `.types/`, so tsup only joins those. Making them itself would take it ten times as long.
 */
export function libraryOptions(options) {
  const declarations = Object.entries(options.entry).map(([name, source]) => [
    name,
    source.replace(/^src\/(.*)\.ts$/, ".types/$1.d.ts"),
  ]);
  const dts = { entry: Object.fromEntries(declarations) };
  return { format: "esm", target: "node20", clean: true, dts, ...options };
}
