import { isRecord } from "@codelens/findings";

type Json = Record<string, unknown>;

/** What names an item. Its other fields, such as its chain, may change when a limit is lifted. */
const NAMING_FIELDS = ["path", "handle", "symbol", "line", "lines", "use", "reason"];
/** The lists that have a file once, whichever of its symbols was reached first. */
const LISTS_OF_FILES = ["related", "affectedTests", "stops"];
/** The lists within an item that grow when a limit is lifted. */
const GROWING_LISTS = ["results", "causedBy"];

/** A result less the items that were given before. It comes before a brief groups them. */
export function remainderOf<Result extends object>(whole: Result, given: Result): Result {
  const entries = Object.entries(whole).map(([name, value]) => {
    const before = (given as Json)[name];
    if (isRecord(value) && isRecord(before)) return [name, remainderOf(value, before)];
    const areLists = Array.isArray(value) && Array.isArray(before);
    return [name, areLists ? newItems(name, value, before) : value];
  });
  return Object.fromEntries(entries);
}

/** An item that has grown comes with only what it has gained. */
function newItems(list: string, items: unknown[], given: unknown[]): unknown[] {
  const known = new Map(given.map((item) => [keyOf(list, item), item]));
  return items.flatMap((item) => {
    const before = known.get(keyOf(list, item));
    if (before === undefined) return [item];
    if (!isRecord(item) || !isRecord(before)) return [];
    return GROWING_LISTS.flatMap((name) => {
      const [all, old] = [item[name], before[name]];
      const gained = Array.isArray(all) && Array.isArray(old) ? newItems(name, all, old) : [];
      return gained.length > 0 ? { ...item, [name]: gained } : [];
    });
  });
}

function keyOf(list: string, item: unknown): string {
  if (!isRecord(item) || !(item.path || item.handle)) return JSON.stringify(item);
  const fields = LISTS_OF_FILES.includes(list) ? ["path"] : NAMING_FIELDS;
  return JSON.stringify(fields.map((name) => item[name]));
}
