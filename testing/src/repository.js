import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cleanEnvironment, scratchFolder } from "./scratch.js";

/** What `git init` wrote the first time. Writing that again is quicker than starting git. */
let initialFiles;
const FOLDERS = ["hooks", "info", "objects/info", "objects/pack", "refs/heads", "refs/tags"];

/** A real repository on branch `main`. With `files`, they are its first commit. */
export function createRepo(files, initFlags = []) {
  const repo = openRepo(scratchFolder());
  if (initialFiles && initFlags.length === 0) {
    for (const name of FOLDERS) mkdirSync(repo.path(`.git/${name}`), { recursive: true });
    repo.write(initialFiles);
  } else {
    repo.git("init", "--quiet", "--initial-branch=main", ...initFlags);
    const names = [".git/HEAD", ".git/config", ".git/info/exclude"];
    if (initFlags.length === 0)
      initialFiles = Object.fromEntries(names.map((name) => [name, repo.read(name)]));
  }
  if (files) repo.commit(files, "first");
  return repo;
}

export function openRepo(root) {
  const env = cleanEnvironment();
  const repo = {
    root,
    path: (name) => join(root, name),
    read: (name, encoding = "utf8") => readFileSync(join(root, name), encoding),
    git: (...args) =>
      execFileSync("git", args, {
        cwd: root,
        env,
        encoding: "utf8",
        stdio: "pipe",
        maxBuffer: 2 ** 28,
      }),
    /** `null` deletes a file. */
    write(files) {
      for (const [name, content] of Object.entries(files)) {
        if (content === null) {
          rmSync(join(root, name), { recursive: true, force: true });
          continue;
        }
        mkdirSync(dirname(join(root, name)), { recursive: true });
        writeFileSync(join(root, name), content);
      }
      return repo;
    },
    commit(files = {}, message = "change") {
      repo.write(files).git("add", "--all");
      const summary = repo.git(
        "-c",
        "core.abbrev=no",
        "commit",
        "--allow-empty",
        "--message",
        message,
      );
      return /([0-9a-f]{40,})\]/.exec(summary)[1];
    },
    clone(...flags) {
      const target = scratchFolder();
      repo.git("clone", "--quiet", "--no-local", ...flags, root, target);
      return openRepo(target);
    },
  };
  return repo;
}

/** `count` distinct lines: "line 1\nline 2\n…". */
export function lines(count, word = "line") {
  return Array.from({ length: count }, (_, index) => `${word} ${index + 1}\n`).join("");
}
