/** The entry of `table` for `name`: exact, or else by the longest prefix before a `*`. */
export function matchPattern(
  table: unknown,
  name: string,
): { value: unknown; star: string } | undefined {
  if (!table || typeof table !== "object") return undefined;
  let best: { value: unknown; star: string; length: number } | undefined;
  for (const [key, value] of Object.entries(table)) {
    if (key === name) return { value, star: "" };
    const [before = "", after] = key.split("*");
    const fits =
      after !== undefined &&
      name.length >= before.length + after.length &&
      name.startsWith(before) &&
      name.endsWith(after);
    if (fits && before.length > (best?.length ?? -1)) {
      best = {
        value,
        star: name.slice(before.length, name.length - after.length),
        length: before.length,
      };
    }
  }
  return best;
}

const MAX_NESTING = 6;

/** Every path in a target, under whichever condition, with `*` filled in. */
export function pathsIn(target: unknown, star = "", depth = 0): string[] {
  if (typeof target === "string") return [target.split("*").join(star)];
  if (!target || typeof target !== "object" || depth > MAX_NESTING) return [];
  return Object.values(target).flatMap((each) => pathsIn(each, star, depth + 1));
}
