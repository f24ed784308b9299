import { basename } from "node:path";
import { askGit, ifNoAnswer } from "../plumbing/run-git.js";

interface RepositoryFacts {
  /** `owner/repo` from the `origin` remote, or else the folder's name. */
  name: string;
  /** Absent on a detached HEAD. */
  branch?: string;
  /** Against the upstream branch, where there is one. */
  ahead?: number;
  behind?: number;
}

export async function describeRepository(
  root: string,
  signal?: AbortSignal,
): Promise<RepositoryFacts> {
  const [url, branch, counts] = await Promise.all(
    [
      ["config", "--get", "remote.origin.url"],
      ["symbolic-ref", "--quiet", "--short", "HEAD"],
      ["rev-list", "--left-right", "--count", "HEAD...@{upstream}", "--"],
    ].map((args) => answerOf(root, args, signal)),
  );
  const name = nameInAddress(url?.trim() ?? "") ?? basename(root);
  const [ahead, behind] = counts ? counts.split("\t").map(Number) : [];
  return { name, ...(branch && { branch }), ...(counts && { ahead, behind }) };
}

/** Only the last two names, since an address may hold a password. A local path tells of the machine, so it gives none. */
function nameInAddress(url: string): string | undefined {
  const isRemote = /^(?!file:)[^/\\]{2,}:/i.test(url);
  return isRemote ? /[:/]([\w.~-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(url)?.[1] : undefined;
}

/** The local branches whose tip is this commit. */
export async function branchesAt(folder: string, id: string): Promise<string[]> {
  const args = ["for-each-ref", "--format=%(refname:lstrip=2)", `--points-at=${id}`, "refs/heads"];
  return (await answerOf(folder, args)).split("\n").filter(Boolean);
}

/** The files and whole folders below `folder` that git ignores, relative to it. */
export async function listIgnored(folder: string, signal?: AbortSignal): Promise<string[]> {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  return (await answerOf(folder, args, signal)).split("\0").filter(Boolean);
}

/** What git makes of a file, by its path from the root. Where git cannot tell, it counts as tracked. */
export async function trackingOf(root: string, path: string) {
  if (await answerOf(root, ["check-ignore", "--", `./${path}`])) return "ignored";
  const args = ["--literal-pathspecs", "ls-files", "--others", "--", path];
  return (await answerOf(root, args)) ? "untracked" : "tracked";
}

/** Empty where git has no answer: with no such setting, no repository, or no git. */
function answerOf(cwd: string, args: string[], signal?: AbortSignal): Promise<string> {
  return askGit(cwd, args, { signal }).catch(ifNoAnswer(""));
}

/** Whether the repository has the commit with this id. A partial clone fetches nothing for the answer. */
export async function hasCommit(folder: string, id: string): Promise<boolean> {
  const args = ["rev-list", "--no-walk", "--missing=allow-any", "--ignore-missing", id, "--"];
  return /^[\da-f]+$/.test(id) && (await answerOf(folder, args)) === id;
}

/** The address of the remote `origin` as it is configured, which may hold a password. */
export async function originOf(folder: string): Promise<string | undefined> {
  const args = ["config", "--get", "remote.origin.url"];
  return (await askGit(folder, args, { allowExit: [1] })).trim() || undefined;
}
