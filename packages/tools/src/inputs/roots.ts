import { lstat, realpath } from "node:fs/promises";
import { basename, dirname, join, parse, resolve } from "node:path";
import type { Call } from "../calls/tool.js";
import { ToolError } from "../calls/tool-error.js";
import { pathBelow } from "../workspace/paths.js";

export interface Place {
  /** Absolute, with every symlink resolved. */
  real: string;
  /** The real path of the root that holds it. */
  root: string;
  /** POSIX, relative to that root. */
  path: string;
  /** The same for the name that was given, which differs behind a symlink. */
  named: string;
}

/** The folders that the assistant and lens tools may use. */
export async function projectRoots(call: Call): Promise<string[]> {
  const named = call.session.host.settings.MCP_PROJECT_ROOT;
  if (!named) return call.roots();
  const root = await realpath(named).catch(() => undefined);
  if (root && root !== parse(root).root) return [root];
  throw new ToolError(
    "validation",
    `MCP_PROJECT_ROOT is ${named}, which ${root ? "is the whole file system" : "does not exist"}. Set it to the project's folder.`,
  );
}

/** Where a path really leads, which must be inside a root. It need not exist. */
export async function placeInside(roots: readonly string[], typed: string): Promise<Place> {
  const absolute = resolve(roots[0] ?? "", typed);
  const real = typed.includes("\0") ? undefined : await realLocation(absolute);
  for (const root of roots) {
    const realRoot = await realpath(root);
    const path = real && pathBelow(realRoot, real);
    if (real && path !== undefined)
      return { real, root: realRoot, path, named: pathBelow(root, absolute) ?? path };
  }
  throw new ToolError(
    "validation",
    `${typed} is outside the root ${roots.join(" and ")}, or is a symlink that leads out of it or nowhere. Name a path inside it.`,
  );
}

/** `undefined` for a broken link: writing to one would create its target, wherever that is. */
export async function realLocation(location: string): Promise<string | undefined> {
  const real = await realpath(location).catch(() => undefined);
  if (real || dirname(location) === location) return real;
  if (await lstat(location).catch(() => undefined)) return undefined;
  const parent = await realLocation(dirname(location));
  return parent && join(parent, basename(location));
}
