import { join, resolve } from "node:path";
import { diskCache, type ReplyCache } from "@codelens/core";
import { type Environment, expandHome, firstSet } from "../settings/variables.js";

/** The folder that holds all of CodeLens's state. */
export function homeFromEnvironment(env: Environment): string {
  return resolve(expandHome(firstSet(env, "CODELENS_HOME") ?? "~/.codelens"));
}

export function replyCacheIn(home: string): ReplyCache {
  return diskCache(join(home, "cache", "replies"));
}
