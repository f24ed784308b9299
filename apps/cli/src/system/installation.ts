import { existsSync } from "node:fs";
import { join } from "node:path";

const SERVER =
  /(^|[\\/])(codelens-mcp(\.js|\.cmd)?|(apps|@codelens)[\\/]mcp[\\/]dist[\\/]index\.js)$/;

/** Whether a command or an argument names the server of any installation of CodeLens. */
export const isServer = (word: string) => SERVER.test(word);

/** The scripts and the package folder of the running installation: the bundle, or the apps built one by one. */
export function thisInstallation(): { cli: string; server: string; root: string } {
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
