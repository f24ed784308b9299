import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, realpathSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** The checkout named on the command line, as the real path that compilers will report. */
export function checkoutRoot(moreUsage = "") {
  const folder = process.argv[2];
  if (!folder || !existsSync(folder)) {
    fail(`Usage: node ${basename(process.argv[1])} CHECKOUT${moreUsage} > truth.json`);
  }
  return realpathSync(folder);
}

/** What `command` prints. `advice` says what to install or prepare if it cannot run. */
export function run(command, args, { advice, ...options }) {
  const result = spawnSync(command, args, { encoding: "utf8", maxBuffer: 2 ** 29, ...options });
  if (result.status === 0) return result.stdout.trim();
  fail(`${command} failed: ${result.stderr?.trim() || result.error?.message}\n${advice}`);
}

/** Links are left out, or their targets would count twice. */
export function trackedFiles(root, pattern) {
  const advice = "Install git, and name a git checkout.";
  const files = run("git", ["ls-files", "-z"], { cwd: root, advice })
    .split("\0")
    .filter((path) => pattern.test(path))
    .filter((path) => lstatSync(join(root, path), { throwIfNoEntry: false })?.isFile());
  if (files.length === 0) fail(`No tracked file in ${root} matches ${pattern}.`);
  return files;
}

export const repoPath = (root, file) => relative(root, file).replaceAll(sep, "/");

export const helper = (name) => fileURLToPath(new URL(name, import.meta.url));
