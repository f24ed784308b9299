import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

/** The public projects that are measured, each at one commit. */
const [PROJECTS, APPS] = ["projects.json", "applications.json"].map((file) =>
  JSON.parse(readFileSync(join(import.meta.dirname, file), "utf8")),
);

export const ALL_PROJECTS = Object.keys(PROJECTS).map((name) => basename(name));
export const APPLICATIONS = Object.keys(APPS).map((name) => basename(name));

/** Clones the project on first use. A clone that is there is never changed. */
export function cloneOf(name, folder) {
  const [project, commit] = Object.entries({ ...PROJECTS, ...APPS }).find(
    ([each]) => basename(each) === name,
  );
  const path = join(folder, name);
  const git = (...args) => execFileSync("git", args, { encoding: "utf8" }).trim();
  if (!existsSync(path)) {
    git("clone", "--quiet", "--no-checkout", `https://github.com/${project}.git`, path);
    git("-C", path, "checkout", "--quiet", "-B", "measured", commit);
  }
  if (git("-C", path, "rev-parse", "HEAD") !== commit)
    throw new Error(`${path} is not at ${commit}. Check that commit out, or remove the folder.`);
  if (!existsSync(join(path, ".git", "index")))
    throw new Error(`${path} has no files checked out. Remove the folder, and it is cloned again.`);
  return path;
}

/** Without them, tsc stops before it checks anything. */
export function withDependencies(path) {
  if (!existsSync(join(path, "node_modules")))
    throw new Error(`Install the dependencies of ${path}. Their install scripts are not needed.`);
  return path;
}
