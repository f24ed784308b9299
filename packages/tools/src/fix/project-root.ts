import { realpathSync } from "node:fs";
import { findRepositoryRoot } from "@codelens/git/repository";

/** What a report's paths are relative to. A patch can be reviewed outside any repository. */
export function projectRoot(folder: string): string {
  return findRepositoryRoot(folder) ?? realpathSync.native(folder);
}
