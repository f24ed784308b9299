const ANY_RUN = Symbol();

type Step<T> = typeof ANY_RUN | ((item: T) => boolean);

const TOKEN = /\*+|\[[!^]?\]?[^\]]*\]|\\?./gsu;

/**
 * Matches a path as git matches one pattern: without a slash it applies at any depth. Patterns come
 * from reviewed code, and libraries turn them into expressions that can take exponential time.
 */
export function globMatcher(pattern: string): (path: string) => boolean {
  const glob = pattern.includes("/") ? pattern.replace(/^\.?\//, "") : `**/${pattern}`;
  const names = glob.replace(/\/\*\*$/, "/**/*").split("/");
  const steps = names.map((name): Step<string> => {
    if (name === "**") return ANY_RUN;
    const characters = (name.match(TOKEN) ?? []).map(toStep);
    return (actual) => follows(characters, [...actual]);
  });
  return (path) => follows(steps, path.split("/"));
}

function toStep(token: string): Step<string> {
  if (token.startsWith("*")) return ANY_RUN;
  if (token === "?") return () => true;
  const [, negated, members] = /^\[([!^]?)(.+)\]$/su.exec(token) ?? [];
  if (!members) return (character) => character === token.replace(/^\\(?=.)/su, "");
  const ranges = [...members.matchAll(/\\?(.)(?:-\\?(.))?/gsu)];
  return (character) =>
    ranges.some(([, from = "", to = from]) => from <= character && character <= to) === !negated;
}

/** Only the latest run is ever widened, so the time is at most steps × items. */
function follows<T>(steps: Step<T>[], items: T[]): boolean {
  let retry: [step: number, item: number] | undefined;
  let step = 0;
  for (let item = 0; item < items.length; ) {
    const next = steps[step++];
    if (next === ANY_RUN) retry = [step, item];
    else if (next?.(items[item] as T)) item++;
    else if (retry) [step, item] = [retry[0], ++retry[1]];
    else return false;
  }
  return steps.slice(step).every((rest) => rest === ANY_RUN);
}
