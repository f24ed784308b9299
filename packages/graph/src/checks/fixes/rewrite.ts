import type { Statement } from "../references/import-statements.js";

/** Where a name can be imported from now, and what it is called there. */
export interface Source {
  specifier: string;
  name: string;
}

/** One statement for each module, in the layout of the one that was there. `first` is what that one now leads to. */
export function rewrite(
  statement: Statement,
  sources: (Source | undefined)[],
  first: string | undefined,
): string {
  const { text, list, items, specifier, hasDefault, isRequire } = statement;
  const written = items.map((item, index) => {
    const source = sources[index] ?? { specifier: specifier.text, name: item.name };
    const hasAlias = /\sas\s|:/.test(item.text);
    const alias =
      hasAlias || source.name === item.name ? "" : `${isRequire ? ":" : " as"} ${item.name}`;
    const start = item.text.startsWith("type ") && item.name !== "type" ? "type ".length : 0;
    const renamed =
      item.text.slice(0, start) + source.name + alias + item.text.slice(start + item.name.length);
    return { ...item, from: source.specifier, text: renamed };
  });
  const keepsFirst = hasDefault || items.length === 0 || written.some(({ from }) => from === first);
  const modules = new Set([
    ...(first && keepsFirst ? [first] : []),
    ...written.map(({ from }) => from),
  ]);
  const listFor = (module: string) =>
    written.reduceRight((kept, { start, end, text, from }) => {
      const [before, after] = [kept.slice(0, start - list.start), kept.slice(end - list.start)];
      return from === module ? before + text + after : withoutItem(before, after);
    }, list.text);
  return Array.from(modules, (module, order) => {
    // An item's comma may be gone with the one after it.
    const kept = /,\s*$/.test(list.text)
      ? listFor(module)
      : listFor(module).replace(/,(\s*)$/, "$1");
    const parts = [
      { ...list, text: kept },
      { ...specifier, text: module },
    ].sort((a, b) => b.start - a.start);
    const whole = parts.reduce(
      (rest, part) => rest.slice(0, part.start) + part.text + rest.slice(part.end),
      text,
    );
    return order > 0 && hasDefault ? whole.replace(/ [\w$]+,/, "") : whole;
  }).join("\n");
}

/** Takes an item's comma with it, and its line if it had one to itself. */
function withoutItem(before: string, after: string): string {
  const ownLine = /\n[ \t]*$/.test(before) && /^,?[ \t]*((#|\/\/).*)?(?=\n)/.exec(after);
  if (ownLine) return before.replace(/\n[ \t]*$/, "") + after.slice(ownLine[0].length);
  return /^\s*,/.test(after)
    ? before + after.replace(/^\s*,[ \t]*/, "")
    : before.replace(/(?<=,)[ \t]*$/, "") + after;
}
