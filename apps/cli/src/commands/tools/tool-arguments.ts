import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "@codelens/git";
import { expandHome } from "@codelens/tools/settings";
import { readInput } from "../../io/input.js";
import type { ToolInvocation } from "./tool-flags.js";

const PLACES = ["path", "start", "from", "to", "symbol", "handle"];

/** What was typed, as the arguments that an MCP client would send. */
export async function argumentsOf({
  tool,
  given,
  json,
  flags,
}: ToolInvocation): Promise<Record<string, unknown>> {
  const args = {
    ...(json === undefined
      ? {}
      : parseArguments(json === "-" ? await readInput("The argument", json) : json)),
  };
  for (const [name, value] of Object.entries(given)) {
    const isRead = name === "diff" || (value === "-" && !tool.paths?.includes(name));
    args[name] = isRead ? await readInput(name, expandHome(String(value))) : value;
  }
  // People type paths from where they stand.
  const absolute = (path: unknown) =>
    typeof path === "string" && path !== "-" ? resolve(flags.repo, expandHome(path)) : path;
  for (const name of (tool.paths ?? []).filter((each) => each in args)) {
    const value = args[name];
    args[name] = Array.isArray(value) ? value.map(absolute) : absolute(value);
  }
  if (tool.toolset === "graph") return withPathsFrom(flags.repo, args);
  return args;
}

function parseArguments(json: string): Record<string, unknown> {
  try {
    const value = JSON.parse(json.trim());
    if (value && typeof value === "object" && !Array.isArray(value)) return value;
  } catch {
    // Reported below.
  }
  throw new InputError(
    "usage",
    "The argument is not a JSON object. Give one, or use the flags that --help lists.",
  );
}

/** People type a path from where they stand, or paste one that starts at the root. */
function withPathsFrom(folder: string, args: Record<string, unknown>): Record<string, unknown> {
  const found = PLACES.flatMap((name) => {
    const typed = args[name];
    if (typeof typed !== "string") return [];
    try {
      const location = resolve(realpathSync.native(folder), expandHome(typed));
      return name === "path" || (/[./\\]/.test(typed) && statSync(location).isFile())
        ? [[name, realpathSync.native(location)]]
        : [];
    } catch {
      return [];
    }
  });
  return { ...args, ...Object.fromEntries(found) };
}
