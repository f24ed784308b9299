import { resolve } from "node:path";
import type { ToolSettings } from "../settings/tool-settings.js";
import { type Environment, expandHome, firstSet } from "../settings/variables.js";
import { findPrograms } from "./find-program.js";

/** The command that starts a lens program, or what to tell a user who has none. */
export function lensLauncher(
  program: string,
  { env, settings }: { env: Environment; settings: ToolSettings },
): { command: string[] } | { missing: string } {
  const variable = `LENSES_${program.toUpperCase()}_BIN`;
  const override = expandHome(firstSet(env, variable) ?? "");
  if (override) {
    const path = findPrograms(override, env)[0] ?? resolve(override);
    // Windows does not read a shebang.
    const needsNode = process.platform === "win32" && /\.[cm]?js$/i.test(path);
    return { command: needsNode ? [process.execPath, path] : [path] };
  }
  const [installed] = findPrograms(program, env);
  if (installed) return { command: [installed] };
  const [bunx] = settings.LENSES_ALLOW_DOWNLOAD ? findPrograms("bunx", env) : [];
  // Without #main, Bun reuses a stale commit. A bare name would be a stranger's package on npm.
  if (bunx) return { command: [bunx, `github:srivtx/${program}#main`] };
  return {
    missing: `${program} was not found. Set ${variable} to its path, put ${program} on PATH, or install Bun and set LENSES_ALLOW_DOWNLOAD=1 to run it with bunx.`,
  };
}
