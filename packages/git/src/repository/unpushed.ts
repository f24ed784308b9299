import { type Repository, requireRepository } from "../plumbing/open-repository.js";
import { askGit } from "../plumbing/run-git.js";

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
  const repository = await requireRepository(folder, "a push");
  const known = refs.flatMap(({ remote }) => (remote ? [`^${remote}`] : []));
  const ranges: string[] = [];
  const earlier = new Set<string>();
  for (const tip of new Set(refs.map(({ local }) => local))) {
    const args = ["rev-list", "--topo-order", "--boundary", "--parents", "--ignore-missing"];
    const input = `${[tip, ...known].join("\n")}\n`;
    const output = await askGit(repository, [...args, "--stdin", "--not", "--remotes"], { input });
    const lines = output.split("\n").filter(Boolean);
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
    const distance = Number(await askGit(repository, ["rev-list", "--count", `${base}..${head}`]));
    if (distance < best.distance) best = { base, distance };
  }
  return best.base;
}
