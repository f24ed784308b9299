import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { InputError } from "../change/input-error.js";
import { gitHistory } from "../history/git-history.js";
import { requireCommit, resolveCommits } from "../history/history.js";
import { resolveFolder } from "../plumbing/find-root.js";
import { requireRepository } from "../plumbing/open-repository.js";
import { type GitProgram, runGit } from "../plumbing/run-git.js";

export interface Pair {
  base: string;
  head: string;
  /** The old side is then `head` with just these files as they are in `base`. */
  only?: string[];
}

const AUTHOR = "CodeLens <codelens@example.invalid> 0 +0000";

/**
 * Makes the empty `folder` a bare repository whose one change is the pair's, and gives that commit.
 * It borrows the files of `source`, and has none of its history or messages.
 */
export async function stagePair(
  folder: string,
  source: string,
  { only, exactBase, ...pair }: Pair & { exactBase?: boolean },
  signal?: AbortSignal,
): Promise<string> {
  const from = await requireRepository(resolveFolder(source), "evaluating reviews");
  const history = gitHistory(from, signal);
  const head = (await requireCommit(history, pair.head)).id;
  const named = (await requireCommit(history, pair.base)).id;
  const base =
    only || exactBase
      ? named
      : ((await resolveCommits(history, `${named}..${head}`)).base ?? named);
  const run = async (git: GitProgram, args: string[], input?: string | Buffer) =>
    (await runGit(git, args, { input, signal, isolated: git !== from })).toString().trim();
  const stage = { command: "git", cwd: folder };
  const format = head.length === 64 ? "sha256" : "sha1";
  await run(stage, ["init", "--quiet", "--bare", "--template=", `--object-format=${format}`]);

  /** Each name's `mode type id`. Names are read as Latin-1, which keeps every byte. */
  async function entriesOf(tree: string | undefined): Promise<Map<string, string>> {
    const listing = tree
      ? await runGit(from, ["ls-tree", "-z", "--full-tree", tree], { signal })
      : "";
    const entries = Buffer.from(listing)
      .toString("latin1")
      .matchAll(/([^\t]+)\t([^\0]+)\0/g);
    return new Map(Array.from(entries, ([, entry = "", name = ""]) => [name, entry]));
  }
  const treeIn = (entry = "") => / tree (\w+)$/.exec(entry)?.[1];

  async function graft(onto: string | undefined, other: string | undefined, paths: string[][]) {
    const [entries, others] = await Promise.all([entriesOf(onto), entriesOf(other)]);
    for (const name of new Set(paths.map(([first = ""]) => first))) {
      const below = paths.filter(([first]) => first === name).map((path) => path.slice(1));
      const [own, theirs] = [entries.get(name), others.get(name)];
      if (!own && !theirs) {
        const shown = Buffer.from(name, "latin1").toString();
        throw new InputError("usage", `Neither commit has "${shown}". Correct the path in "only".`);
      }
      const entry = below.some((rest) => rest.length === 0)
        ? theirs
        : `040000 tree ${await graft(treeIn(own), treeIn(theirs), below)}`;
      if (entry) entries.set(name, entry);
      else entries.delete(name);
    }
    const listing = Array.from(entries, ([name, entry]) => `${entry}\t${name}\0`).join("");
    return run(stage, ["mktree", "-z", "--missing"], Buffer.from(listing, "latin1"));
  }

  function commit(tree: string, parent?: string): Promise<string> {
    const links = `tree ${tree}\n${parent ? `parent ${parent}\n` : ""}`;
    const text = `${links}author ${AUTHOR}\ncommitter ${AUTHOR}\n\nChange\n`;
    return run(stage, ["hash-object", "-w", "-t", "commit", "--stdin"], text);
  }

  const treeOf = (id: string) => run(from, ["rev-parse", `${id}^{tree}`]);
  const paths = only?.map((path) => Buffer.from(path).toString("latin1").split("/"));
  const before = await commit(await (paths ? graft(head, base, paths) : treeOf(base)));
  const after = await commit(await treeOf(head), before);
  // Last, because git touches the source's packs when it writes an object that they hold.
  const objects = resolve(from.cwd, await run(from, ["rev-parse", "--git-path", "objects"]));
  await writeFile(join(folder, "objects", "info", "alternates"), `${objects}\n`);
  return after;
}
