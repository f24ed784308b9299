import { resolve } from "node:path";
import { readConfig, withoutPrograms } from "../plumbing/config.js";
import { askGit } from "../plumbing/run-git.js";

interface WorktreeListing {
  /** Tracked files, whether on disk or not, and untracked ones that are not ignored. */
  paths: string[];
  /** The topmost folders that hold no tracked file and are not ignored, empty ones included. */
  untrackedFolders: string[];
  /** This work tree's own git folder, and the one that it shares with the others. */
  gitFolder: string;
  commonFolder: string;
  /** Absent on a detached HEAD. */
  branch?: string;
  /** Absent before the first commit. */
  head?: string;
}

/** Reads no file's content. Gives `undefined` where git is not installed. */
export async function listWorktree(
  root: string,
  signal?: AbortSignal,
): Promise<WorktreeListing | undefined> {
  const questions = [
    ["ls-files", "-z", "--cached", "--others", "--exclude-standard"],
    ["ls-files", "-z", "--others", "--exclude-standard", "--directory"],
    ["rev-parse", "--git-dir", "--git-common-dir", "--quiet", "--verify", "HEAD"],
    ["symbolic-ref", "--quiet", "HEAD"],
  ];
  try {
    const [files = "", untracked = "", places = "", ref = ""] = await Promise.all(
      questions.map((args) => askGit(root, args, { signal, allowExit: [1] })),
    );
    const [gitFolder = "", commonFolder = "", head] = places.split("\n");
    const isFolder = (path: string) => path.endsWith("/");
    return {
      // A file in conflict is listed once for each side.
      paths: [...new Set(files.split("\0"))].filter((path) => path && !isFolder(path)),
      untrackedFolders: untracked
        .split("\0")
        .filter(isFolder)
        .map((path) => path.slice(0, -1)),
      gitFolder: resolve(root, gitFolder),
      commonFolder: resolve(root, commonFolder),
      branch: ref.replace(/^refs\/heads\//, "") || undefined,
      head: head || undefined,
    };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** The files that differ from HEAD. */
export async function worktreeStatus(
  root: string,
  signal?: AbortSignal,
): Promise<Map<string, "changed" | "untracked" | "conflict">> {
  const config = withoutPrograms(await readConfig(root, signal));
  const args = [
    "status",
    "--porcelain",
    "-z",
    "--no-renames",
    "--untracked-files=all",
    "--ignore-submodules=dirty",
  ];
  const entries = (await askGit(root, args, { config, signal })).split("\0").filter(Boolean);
  const stateOf = (entry: string) =>
    entry.startsWith("??") ? "untracked" : /^(U.|.U|AA|DD)/.test(entry) ? "conflict" : "changed";
  return new Map(entries.map((entry) => [entry.slice(3), stateOf(entry)]));
}

/** `undefined` where git is not installed. */
export const gitVersion = () => askGit(".", ["version"]).catch(() => undefined);
