import { InputError } from "../change/input-error.js";
import type { GitConfig } from "../plumbing/config.js";
import { type GitProgram, runGit } from "../plumbing/run-git.js";

const USUAL_NAMES = ["main", "master", "trunk", "develop"];

interface Branch {
  id: string;
  ref: string;
  /** Absent for a local branch. */
  remote?: string;
  name: string;
  current: boolean;
  /** For a remote's HEAD, the ref that it points to. */
  target: string;
  /** For a local branch, the ref that it follows. */
  upstream: string;
}

/** A branch, by the tips of one or more of its copies. */
export interface Tips {
  name: string;
  ids: string[];
}

/**
 * The default branch and the tips of its copies, local and remote. Any one of them can be stale,
 * so the change starts from the nearest. `alternatives` may be the same branch under other names.
 */
export function findDefaultBranch(
  branches: Branch[],
  config: GitConfig,
): Tips & { alternatives: Tips[] } {
  const name = announcedName(branches) ?? guessName(branches, config.get("init.defaultbranch"));
  const copies = branches.filter((branch) => branch.name === name);
  const followed = copies.find(({ remote }) => !remote)?.upstream;
  const shared = branches.filter(
    (branch) =>
      (branch.name === name && (!branch.remote || isShared(branch))) ||
      (branch.remote && branch.ref === followed),
  );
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
  const ids = [...new Set(tips.map((tip) => tip.id))];
  return { name: remote + name, ids, alternatives: otherDefaults(branches, name).map(toTips) };
}

/** The remote copies of the branch that a user named. Any other revision has none. */
export function findRemoteCopies(branches: Branch[], revision: string): Tips[] {
  const refs = ["", "refs/", "refs/heads/", "refs/remotes/"].map((prefix) => prefix + revision);
  const named = branches.find(({ ref }) => refs.includes(ref));
  if (!named) return [];
  const isCopy = (branch: Branch) =>
    branch.ref === named.upstream || (branch.name === named.name && isShared(branch));
  return branches.filter((each) => each.remote && each.id !== named.id && isCopy(each)).map(toTips);
}

/** Other remotes are often colleagues' forks, whose default branch may hold this very work. */
const isShared = ({ remote }: Branch) => remote === "origin" || remote === "upstream";

const toTips = ({ remote, name, id }: Branch): Tips => ({ name: `${remote}/${name}`, ids: [id] });

/** A fork, or a clone's `origin/HEAD`, keeps the old name when a project changes its default branch. */
function otherDefaults(branches: Branch[], name: string): Branch[] {
  const current = branches.find((branch) => branch.current);
  const announced = new Set(branches.map(({ target }) => target));
  const isDefault = (branch: Branch) =>
    announced.has(branch.ref) ||
    [name, branch.name].every((each) => each === "main" || each === "master") ||
    (branch.ref === current?.upstream && USUAL_NAMES.includes(branch.name));
  return branches.filter(
    (branch) =>
      isShared(branch) && ![name, current?.name].includes(branch.name) && isDefault(branch),
  );
}

function announcedName(branches: Branch[]): string | undefined {
  const heads = branches.filter((branch) => branch.name === "HEAD" && branch.target);
  const head = heads.find(({ remote }) => remote === "origin") ?? heads[0];
  return head?.target.slice(`refs/remotes/${head.remote}/`.length);
}

function guessName(branches: Branch[], configured?: string): string | undefined {
  const usual = [configured, ...USUAL_NAMES].find((name) => branches.some((b) => b.name === name));
  // A lone branch that came from a remote may be a feature branch, cloned by itself.
  return usual ?? (branches.length === 1 && !branches[0]?.remote ? branches[0]?.name : undefined);
}

/** It spares the process if they are wanted for a `revision` that cannot be a branch's name. */
export async function listBranches(git: GitProgram, revision?: string, signal?: AbortSignal) {
  if (revision && /^[0-9a-f]{40,}$|^HEAD$|[~^:]/.test(revision)) return [];
  const format = "--format=%(objectname)%09%(refname)%09%(HEAD)%09%(symref)%09%(upstream)";
  const args = ["for-each-ref", format, "refs/heads", "refs/remotes"];
  const lines = (await runGit(git, args, { signal })).toString().split("\n");
  return lines.flatMap((line): Branch[] => {
    const [id = "", ref = "", mark, target = "", upstream = ""] = line.split("\t");
    const [, remote, name] = /^refs\/(?:heads|remotes\/([^/]+))\/(.+)$/.exec(ref) ?? [];
    return name ? [{ id, ref, remote, name, current: mark === "*", target, upstream }] : [];
  });
}
