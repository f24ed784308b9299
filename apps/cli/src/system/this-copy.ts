import { existsSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Environment } from "@codelens/tools/settings";
import { findPrograms } from "./find-program.js";

const SERVER =
  /(^|[\\/])(codelens-mcp(\.js|\.cmd)?|(apps|@codelens)[\\/]mcp[\\/]dist[\\/]index\.js)$/;

/** Whether a command or an argument names the server of any copy of CodeLens. */
export const isServer = (word: string) => SERVER.test(word);

/** The scripts and the package folder of the running copy: the bundle, or the apps built one by one. */
export function thisCopy(): { cli: string; server: string; root: string } {
  // Both builds put all their chunks in one folder.
  const inDist = (path: string) => join(import.meta.dirname, path);
  return existsSync(inDist("codelens.js"))
    ? { cli: inDist("codelens.js"), server: inDist("codelens-mcp.js"), root: inDist("..") }
    : {
        cli: inDist("index.js"),
        server: inDist("../../mcp/dist/index.js"),
        root: inDist("../../.."),
      };
}

/**
 * A full path, since an IDE started from a dock has no version manager on its PATH. A link such as
 * Homebrew's outlives the version that it points to; those that are made for one shell do not.
 */
export function thisNode(env: Environment): string {
  const isLasting = (path: string) =>
    !path.startsWith(tmpdir()) && !/fnm_multishells|node_modules/.test(path);
  const link = findPrograms("node", env).find(
    (path) => isLasting(path) && realpathSync(path) === process.execPath,
  );
  return link ?? process.execPath;
}
