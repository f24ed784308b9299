import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { parse } from "node:path";
import { fileURLToPath } from "node:url";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  type RequestId,
  RootsListChangedNotificationSchema,
} from "@modelcontextprotocol/sdk/types.js";
import type { ServerOptions } from "./server.js";

const ROOTS_TIMEOUT_MS = 5000;

/** Empty when there is no workspace. Over HTTP, `roots/list` is sent on the stream of `request`. */
export type FindRoots = (request?: RequestId) => Promise<string[]>;

/** The workspace is `--cwd`, or else the client's roots, or else the folder that the server started in. */
export function rootFinder(
  server: Server,
  { cwd, startFolder, ignoreClientRoots, settings }: ServerOptions,
): FindRoots {
  let asked: Promise<string[]> | undefined;
  server.setNotificationHandler(RootsListChangedNotificationSchema, () => {
    asked = undefined;
  });

  return async (relatedRequestId) => {
    if (cwd) return usable([cwd]);
    if (server.getClientCapabilities()?.roots && !ignoreClientRoots) {
      asked ??= server.listRoots(undefined, { relatedRequestId, timeout: ROOTS_TIMEOUT_MS }).then(
        ({ roots }) => usable(roots.map(({ uri }) => new URL(uri))),
        () => {
          asked = undefined;
          return [];
        },
      );
      const roots = await asked;
      if (roots.length > 0) return roots;
    }
    // Desktop clients start servers in the home folder, which is not a project.
    const [home] = usable([homedir()]);
    const started = usable([startFolder]).filter((folder) => folder !== home);
    return started.length > 0
      ? started
      : usable(settings.MCP_PROJECT_ROOT ? [settings.MCP_PROJECT_ROOT] : []);
  };
}

function usable(places: (string | URL)[]): string[] {
  return places.flatMap((place) => {
    try {
      const folder = realpathSync.native(typeof place === "string" ? place : fileURLToPath(place));
      return statSync(folder).isDirectory() && folder !== parse(folder).root ? [folder] : [];
    } catch {
      return [];
    }
  });
}
