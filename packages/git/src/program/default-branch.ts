import { InputError } from "../input-error.js";
import type { Repository } from "./repository.js";
import { runGit } from "./run-git.js";

const USUAL_NAMES = ["main", "master", "trunk", "develop"];

interface Branch {
  id: string;
  /** Absent for a local branch. */
  remote?: string;
  name: string;
  current: boolean;
  /** For a remote's HEAD, the ref that it points to. */
  target: string;
}

/**
 * The default branch and the tips of its copies, local and remote. Any one of them can be stale,
 * so the change starts from the nearest.
 */
export async function findDefaultBranch(
  repository: Repository,
  signal?: AbortSignal,
): Promise<{ name: string; ids: string[] }> {
  const branches = await listBranches(repository, signal);
  const name = announcedName(branches) ?? (await guessName(repository, branches, signal));
  const copies = branches.filter((branch) => branch.name === name);
  // Other remotes are often colleagues' forks, whose default branch may hold this very work.
  const shared = copies.filter(({ remote }) => !remote || /^(origin|upstream)$/.test(remote));
  const known = shared.some(({ remote }) => remote) ? shared : copies;
  // On the default branch itself, what is not yet pushed is the change.
  const others = known.filter((branch) => !branch.current);
  const tips = others.length > 0 ? others : known;
  if (!name || tips.length === 0) {
    throw new InputError(
      "no-base",
      "Cannot tell which branch is the default one. Name a base to compare with, or run git remote set-head origin --auto.",
    );
  }
  const remote = tips.every((tip) => tip.remote) ? `${tips[0]?.remote}/` : "";
  return { name: remote + name, ids: [...new Set(tips.map((tip) => tip.id))] };
}

function announcedName(branches: Branch[]): string | undefined {
  const heads = branches.filter((branch) => branch.name === "HEAD" && branch.target);
  const head = heads.find(({ remote }) => remote === "origin") ?? heads[0];
  return head?.target.slice(`refs/remotes/${head.remote}/`.length);
}

async function guessName(repository: Repository, branches: Branch[], signal?: AbortSignal) {
  const args = ["config", "--get", "init.defaultBranch"];
  const configured = (await runGit(repository, args, { allowExit: [1], signal })).toString().trim();
  const usual = [configured, ...USUAL_NAMES].find((name) => branches.some((b) => b.name === name));
  // A lone branch that came from a remote may be a feature branch, cloned by itself.
  return usual ?? (branches.length === 1 && !branches[0]?.remote ? branches[0]?.name : undefined);
}

async function listBranches(repository: Repository, signal?: AbortSignal): Promise<Branch[]> {
  const format = "--format=%(objectname)%09%(refname)%09%(HEAD)%09%(symref)";
  const args = ["for-each-ref", format, "refs/heads", "refs/remotes"];
  const lines = (await runGit(repository, args, { signal })).toString().split("\n");
  return lines.flatMap((line) => {
    const [id = "", ref = "", mark, target = ""] = line.split("\t");
    const [, remote, name] = /^refs\/(?:heads|remotes\/([^/]+))\/(.+)$/.exec(ref) ?? [];
    return name ? [{ id, remote, name, current: mark === "*", target }] : [];
  });
}
