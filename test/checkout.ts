import { exec } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { cleanEnvironment, createRepo, openRepo, scratchFolder } from "@codelens/testing";

export const ROOT = join(import.meta.dirname, "..");

/** A new repository with this one's files as they are now, and nothing installed or built. */
export function freshCheckout() {
  const copy = createRepo();
  const listed = openRepo(ROOT).git("ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const name of listed.split("\0").filter(Boolean)) {
    if (existsSync(join(ROOT, name))) cpSync(join(ROOT, name), copy.path(name));
  }
  copy.commit();
  return copy;
}

/** Runs a command line as a user would: without what `npm test` adds to the environment. */
export async function shell(command, cwd, more = {}) {
  const inherited = Object.entries(cleanEnvironment()).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache)$)|INIT_CWD$|NODE_ENV$)/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), CODELENS_HOME: scratchFolder(), ...more };
  return (await promisify(exec)(command, { cwd, env })).stdout;
}
