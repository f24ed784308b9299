import { existsSync } from "node:fs";
import { expandHome, isPlaceholder } from "@codelens/tools/settings";
import type { Command } from "commander";

/** These match a value's placeholder in the help, such as `<file>`. */
const PATH = /^(file|folder|checkout|reports|repos?|cases|diff)$/;
const NAME = /^(name|url)$/;

/** Expands `~` in each path of a command line, and refuses a placeholder for a path, a name or an address. */
export function expandPaths(command: Command): void {
  function expand(value: unknown, kind: string, label: string): unknown {
    if (Array.isArray(value)) return value.map((item) => expand(item, kind, label));
    if (typeof value !== "string") return value;
    if ((PATH.test(kind) || NAME.test(kind)) && isPlaceholder(value) && !existsSync(value))
      command.error(`error: ${label} holds a placeholder that was not expanded. Give the value.`);
    return PATH.test(kind) ? expandHome(value) : value;
  }
  for (const option of command.options) {
    const [name, kind] = [option.attributeName(), /<(\w+)>/.exec(option.flags)?.[1]];
    const value = command.getOptionValue(name);
    if (kind && value !== undefined)
      command.setOptionValue(name, expand(value, kind, `${option.long}`));
  }
  for (const [index, argument] of command.registeredArguments.entries()) {
    // A review's paths may name a deleted file, and route files have names such as `$ID`.
    const value = command.processedArgs[index];
    if (argument.name() === "paths") command.processedArgs[index] = value.map(expandHome);
    else command.processedArgs[index] = expand(value, argument.name(), `<${argument.name()}>`);
  }
}
