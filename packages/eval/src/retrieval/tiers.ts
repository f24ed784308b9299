import { count } from "@codelens/findings";
import { shuffled } from "../statistics/shuffle.js";
import type { Run } from "./options.js";
import { pathsOf, type Task } from "./task.js";

export interface Tier {
  scale: number | "all";
  files: string[];
}

/** Imports resolve through these, so a tier without them would have a poorer graph. */
const MANIFEST = /(^|\/)(package\.json|[jt]sconfig[^/]*\.json|go\.mod|Cargo\.toml|composer\.json)$/;

/** Each tier is the start of one order of the files, so it holds every smaller tier. */
export function planTiers({ options, warnings }: Run, files: string[], tasks: Task[]): Tier[] {
  const named = new Set(tasks.flatMap(pathsOf));
  const needed = files.filter((path) => named.has(path)).length;
  const urgency = (path: string) => (named.has(path) ? 2 : Number(MANIFEST.test(path)));
  const order = shuffled(files, options.seed, String).sort((a, b) => urgency(b) - urgency(a));
  const sizes = options.scales.map((scale) => {
    if (scale === "all") return files.length;
    if (scale < needed)
      warnings.push(
        `Scale ${scale} grew to hold the ${count(needed, "file")} that the tasks name.`,
      );
    return Math.min(files.length, Math.max(scale, needed));
  });
  return [...new Set(sizes)]
    .sort((a, b) => a - b)
    .map((size) => ({ scale: size === files.length ? "all" : size, files: order.slice(0, size) }));
}
