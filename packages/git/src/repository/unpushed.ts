import { resolveFolder } from "../plumbing/find-root.js";
import { type Repository, requireRepository } from "../plumbing/open-repository.js";
import { runGit } from "../plumbing/run-git.js";

export interface PushedRef {
  local: string;
  /** What the remote has now. This clone need not know that commit. */
  remote?: string;
}

interface Unpushed {
  /** Values for the `commit` selector that cover it all. */
  ranges: string[];
  /** The commits below the tips, newest first. No merges, whose change is that of others. */
  earlier: string[];
}

/** The commits that no remote has yet. */
export async function findUnpushed(folder: string, refs: readonly PushedRef[]): Promise<Unpushed> {
  const repository = await requireRepository(resolveFolder(folder), "a push");
  const known = refs.flatMap(({ remote }) => (remote ? [`^${remote}`] : []));
  const ranges: string[] = [];
  const earlier = new Set<string>();
  for (const tip of new Set(refs.map(({ local }) => local))) {
    const options = ["--topo-order", "--boundary", "--parents", "--ignore-missing", "--stdin"];
    const lines = await revList(repository, [...options, "--not", "--remotes"], [tip, ...known]);
    const rows = lines.map((line) => line.split(" ") as [id: string, ...parents: string[]]);
    for (const [id, ...parents] of rows.slice(1))
      if (!id.startsWith("-") && parents.length < 2) earlier.add(id);
    const listed = rows.map(([id]) => id);
    const commits = listed.filter((id) => !id.startsWith("-"));
    const bases = listed.filter((id) => id.startsWith("-")).map((id) => id.slice(1));
    const [head, first] = [commits[0], commits.at(-1)];
    if (!head || !first) continue;
    if (bases.length > 0) ranges.push(`${await nearest(repository, bases, head)}..${head}`);
    // A range cannot hold the first commit of a history.
    else ranges.push(first, ...(first === head ? [] : [`${first}..${head}`]));
  }
  return { ranges: [...new Set(ranges)], earlier: [...earlier] };
}

/** After a merge there are several bases, and the nearest shows the least of other people's work. */
async function nearest(repository: Repository, bases: string[], head: string): Promise<string> {
  let best = { base: bases[0] as string, distance: Number.POSITIVE_INFINITY };
  for (const base of bases.length > 1 ? bases : []) {
    const distance = Number((await revList(repository, ["--count", `${base}..${head}`]))[0]);
    if (distance < best.distance) best = { base, distance };
  }
  return best.base;
}

async function revList(repository: Repository, args: string[], revisions: string[] = []) {
  const input = revisions.map((revision) => `${revision}\n`).join("");
  const output = await runGit(repository, ["rev-list", ...args], { input });
  return String(output).split("\n").filter(Boolean);
}
