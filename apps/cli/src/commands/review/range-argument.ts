import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";

/** Two revisions around dots. No branch has a `[` in its name, as the route `[...slug]` does. */
const RANGE = /^(?!\.+$)([^[]*[^./\\[])?\.{2,3}([^./\\[][^[]*)?$/;

/** Takes `main..feat` among the paths as `--commit main..feat`, the way git's own commands do. */
export function takeRangeArgument(command: Command, selectors: readonly string[]): void {
  const paths: string[] = command.processedArgs[0];
  const folder: string = command.getOptionValue("repo");
  const range = paths.find((path) => RANGE.test(path) && !existsSync(resolve(folder, path)));
  if (range === undefined) return;
  const other = selectors.find((name) => command.getOptionValue(name) !== undefined);
  if (other) command.error(`error: the range ${range} cannot be used with --${other}. Drop one.`);
  command.setOptionValue("commit", range);
  paths.splice(paths.indexOf(range), 1);
}
