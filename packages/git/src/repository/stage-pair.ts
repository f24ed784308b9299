import { writeFile } from "node:fs/promises";
import { join, posix, resolve } from "node:path";
import { InputError } from "../change/input-error.js";
import { gitHistory } from "../history/git-history.js";
import { requireCommit, resolveCommits } from "../history/history.js";
import { ancestorFolders } from "../paths/repository-paths.js";
import { isUnder } from "../paths/scope.js";
import { requireRepository } from "../plumbing/open-repository.js";
import { askGit, runGit } from "../plumbing/run-git.js";

export interface Pair {
  base: string;
  head: string;
  /** The old side is then `head` with just these files as they are in `base`. */
  only?: string[];
  /** The old side is `base` itself, and not the commit where `head` left it. */
  exactBase?: boolean;
}

const AUTHOR = "CodeLens <codelens@example.invalid> 0 +0000";

/**
 * Makes the empty `folder` a bare repository whose one change is the pair's, and gives that commit.
 * It borrows the files of `source`, and has none of its history or messages.
 */
export async function stagePair(
  folder: string,
  source: string,
  { only, exactBase, ...pair }: Pair,
  signal?: AbortSignal,
): Promise<string> {
  const from = await requireRepository(source, "evaluating reviews", signal);
  const history = gitHistory(from, signal);
  const head = (await requireCommit(history, pair.head)).id;
  const named = (await requireCommit(history, pair.base)).id;
  const base =
    only || exactBase
      ? named
      : ((await resolveCommits(history, `${named}..${head}`)).base ?? named);
  // Nothing is checked out, so the index may hold names that Windows refuses.
  const config = { "core.protectNTFS": "false" };
  const run = (args: string[], input?: string | Buffer) =>
    askGit(folder, args, { config, input, signal, isolated: true });
  const revParse = (...args: string[]) => askGit(from, ["rev-parse", ...args], { signal });
  const format = head.length === 64 ? "sha256" : "sha1";
  await run(["init", "--quiet", "--bare", "--template=", `--object-format=${format}`]);

  /** Each file's row of `ls-tree`. It is read as Latin-1, which keeps every byte of a name. */
  async function filesOf(id: string) {
    const rows = await runGit(from, ["ls-tree", "-z", "-r", "--full-tree", id], { signal });
    return Array.from(
      rows.toString("latin1").matchAll(/[^\t]+\t([^\0]+)\0/g),
      ([row, name = ""]) => ({
        row,
        path: Buffer.from(name, "latin1").toString(),
      }),
    );
  }

  /** The tree of `head`, with `paths` as they are in `base`. */
  async function graft(paths: string[]): Promise<string> {
    const [newer, older] = await Promise.all([filesOf(head), filesOf(base)]);
    const all = [...newer, ...older];
    for (const prefix of paths.flatMap((path) => ancestorFolders(`${path}/`))) {
      if (all.some((file) => isUnder(file, prefix.slice(0, -1)))) continue;
      const name = posix.basename(prefix);
      throw InputError.usage(`Neither commit has "${name}". Correct the path in "only".`);
    }
    const isNamed = (file: { path: string }) => paths.some((path) => isUnder(file, path));
    const files = [...newer.filter((file) => !isNamed(file)), ...older.filter(isNamed)];
    const input = Buffer.from(files.map(({ row }) => row).join(""), "latin1");
    await run(["update-index", "-z", "--index-info"], input);
    return run(["write-tree", "--missing-ok"]);
  }

  function commit(tree: string, parent?: string): Promise<string> {
    const links = `tree ${tree}\n${parent ? `parent ${parent}\n` : ""}`;
    const text = `${links}author ${AUTHOR}\ncommitter ${AUTHOR}\n\nChange\n`;
    return run(["hash-object", "-w", "-t", "commit", "--stdin"], text);
  }

  const before = await commit(await (only ? graft(only) : revParse(`${base}^{tree}`)));
  const after = await commit(await revParse(`${head}^{tree}`), before);
  // Last, because git touches the source's packs when it writes an object that they hold.
  const objects = resolve(from.cwd, await revParse("--git-path", "objects"));
  await writeFile(join(folder, "objects", "info", "alternates"), `${objects}\n`);
  return after;
}
