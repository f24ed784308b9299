import { realpath } from "node:fs/promises";
import { parse, resolve } from "node:path";
import { InputError } from "@codelens/git";
import { worktreeGuard } from "@codelens/git/files";
import * as z from "zod";
import type { Call } from "../calls/tool.js";
import { pathBelow, realLocation } from "../workspace/paths.js";

export interface WorkspacePath {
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
  const named = call.session.runtime.settings.MCP_PROJECT_ROOT;
  if (!named) return call.roots();
  const root = await realpath(named).catch(() => undefined);
  if (root && root !== parse(root).root) return [root];
  throw InputError.usage(
    `MCP_PROJECT_ROOT is ${named}, which ${root ? "is the whole file system" : "does not exist"}. Set it to the project's folder.`,
  );
}

/** Where a path really leads, which must be inside a root. It need not exist. */
export async function resolveInRoots(
  roots: readonly string[],
  raw: string,
): Promise<WorkspacePath> {
  const absolute = resolve(roots[0] ?? "", raw);
  const real = raw.includes("\0") ? undefined : await realLocation(absolute);
  for (const root of roots) {
    const realRoot = await realpath(root);
    const path = real && pathBelow(realRoot, real);
    if (real && path !== undefined)
      return { real, root: realRoot, path, named: pathBelow(root, absolute) ?? path };
  }
  throw InputError.usage(
    `${raw} is outside the root ${roots.join(" and ")}, or is a symlink that leads out of it or nowhere. Name a path inside it.`,
  );
}

export const rootInput = z
  .string()
  .min(1)
  .optional()
  .describe("Which folder, if the workspace has several.");

/** The one folder that a call works in. It warns if that leaves out other roots. */
export async function chooseRoot(raw: string | undefined, call: Call): Promise<string> {
  const roots = await call.roots();
  if (raw) return (await resolveInRoots(roots, raw)).real;
  const [first = "", ...others] = roots;
  if (others.length > 0) {
    call.warnings.push(`Only ${first} was read. Call again with root for ${others.join(" and ")}.`);
  }
  return first;
}

/** The places that must not be sent or shown, each with the reason. A symlink is judged at both ends. */
export async function findWithheld(
  places: readonly WorkspacePath[],
  signal?: AbortSignal,
): Promise<Map<WorkspacePath, string>> {
  const withheld = new Map<WorkspacePath, string>();
  for (const root of new Set(places.map((place) => place.root))) {
    const own = places.filter((place) => place.root === root);
    const paths = own.flatMap(({ path, named }) => [path, named]);
    const whyWithheld = await worktreeGuard(root, paths, { signal });
    for (const place of own) {
      const reason = whyWithheld(place.path) ?? whyWithheld(place.named);
      if (reason) withheld.set(place, neverSent(reason));
    }
  }
  return withheld;
}

export const neverSent = (reason: string) => `it is ${reason}, and is never sent or shown`;

export const whyRefused = async (place: WorkspacePath, signal?: AbortSignal) =>
  (await findWithheld([place], signal)).get(place);
