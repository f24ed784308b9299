import { askGit } from "../plumbing/run-git.js";

const CONFIG = {
  "user.name": "CodeLens",
  "user.email": "codelens@example.invalid",
  // Upkeep in the background would outlive the folder.
  "gc.auto": "0",
  "maintenance.auto": "false",
};

/** Makes a temporary folder a repository of its own, with its files as the first commit. */
export async function initScratchRepository(folder: string, branch: string, signal?: AbortSignal) {
  const git = (...args: string[]) =>
    askGit(folder, args, { config: CONFIG, isolated: true, signal });
  async function commitAll(): Promise<void> {
    await git("add", "--all", "--force");
    await git("commit", "--quiet", "--allow-empty", "--message=Snapshot");
  }
  const startBranch = (name: string) => git("checkout", "--quiet", "-b", name);
  await git("init", "--quiet", "--template=");
  await startBranch(branch);
  await commitAll();
  return {
    commitAll,
    startBranch,
    switchTo: (name: string) => git("checkout", "--quiet", name, "--"),
  };
}
