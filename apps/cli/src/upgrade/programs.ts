import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** A step of an upgrade failed. The message names it, and says what to do. */
export class StepFailure extends Error {}

type Words = [string, ...string[]];

interface Step {
  cwd: string;
  /** What to do if it fails. */
  advice: string;
}

/** Gives the program's stdout. Its stderr goes to the user. */
export function runStep(words: Words, { cwd, advice }: Step): string {
  const [command, ...args] = withoutShell(words);
  const { status, stdout, error } = spawnSync(command, args, {
    cwd,
    encoding: "utf8",
    stdio: ["inherit", "pipe", "inherit"],
  });
  if (status === 0) return stdout.trim();
  const cause = error ? `could not run (${error.message})` : "failed";
  throw new StepFailure(`${words.slice(0, 2).join(" ")} ${cause} in ${cwd}. ${advice}`);
}

/** Git's stdout, or `undefined` if it fails. */
export function tryGit(cwd: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync("git", args, { cwd, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/** Runs a script as if the user had, and gives its exit code. */
export function runScript(script: string, ...args: string[]): number {
  return spawnSync(process.execPath, [script, ...args], { stdio: "inherit" }).status ?? 1;
}

function withoutShell([command, ...args]: Words): Words {
  if (command === "node") return [process.execPath, ...args];
  // On Windows npm is a batch file around this script.
  const npm = join(dirname(process.execPath), "node_modules/npm/bin/npm-cli.js");
  const isBatchFile = command === "npm" && process.platform === "win32" && existsSync(npm);
  return isBatchFile ? [process.execPath, npm, ...args] : [command, ...args];
}
