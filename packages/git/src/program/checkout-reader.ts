import { existsSync } from "node:fs";
import { join } from "node:path";
import type { FileReader } from "../change.js";
import { type Decoder, NOT_TEXT, toContent } from "../files/content.js";
import { decodingWorktreeReader, worktreeReader } from "../files/worktree.js";
import { InputError } from "../input-error.js";
import { type IndexMarks, isTakenFromIndex, readIndexMarks } from "./index-marks.js";
import { objectReader } from "./objects.js";
import { openRepository, type Repository } from "./repository.js";
import { runGit } from "./run-git.js";

/** Reads the work tree as git sees it: from the disk, but for the files that it takes from the index. */
export function checkoutReader<T>(
  repository: Repository,
  marks: IndexMarks,
  decode: Decoder<T>,
): FileReader<T> {
  const fromIndex = objectReader(repository, "index", decode);
  return async (paths, signal) => {
    const onDisk = paths.filter((path) => !isTakenFromIndex(marks, path));
    const inIndex = paths.filter((path) => isTakenFromIndex(marks, path));
    return new Map([
      ...(await decodingWorktreeReader(repository.cwd, decode)(onDisk, signal)),
      ...(await fromIndex(inIndex, signal)),
    ]);
  };
}

/** Also reads UTF-16 with no BOM, where `working-tree-encoding` says that a file is saved so. */
export function checkoutTextReader(repository: Repository, marks: IndexMarks): FileReader {
  const read = checkoutReader(repository, marks, toContent);
  return async (paths, signal) => {
    const contents = await read(paths, signal);
    const binaries = [...contents].filter(([, content]) => content === NOT_TEXT);
    if (binaries.length === 0) return contents;
    const input = binaries.map(([path]) => `${path}\0`).join("");
    const args = ["check-attr", "-z", "--stdin", "working-tree-encoding"];
    const rows = (await runGit(repository, args, { input, signal })).toString();
    for (const [, path = "", value = ""] of rows.matchAll(/([^\0]+)\0[^\0]+\0([^\0]*)\0/g)) {
      const order = /^utf-?16([lb]e)/i.exec(value)?.[1];
      if (!order) continue;
      const decode = (bytes: Buffer) => toContent(bytes, `utf-16${order}`);
      const content = (await checkoutReader(repository, marks, decode)([path], signal)).get(path);
      if (content) contents.set(path, content);
    }
    return contents;
  };
}

/** Reads files from the disk, and from the index those that a sparse checkout leaves out. */
export function sparseAwareReader(root: string, fromDisk = worktreeReader(root)): FileReader {
  let opening: ReturnType<typeof openSparse> | undefined;
  return async (paths, signal) => {
    opening ??= openSparse(root, signal);
    const [contents, sparse] = await Promise.all([fromDisk(paths, signal), opening]);
    const absent = paths.filter((path) => !contents.has(path) && sparse?.outside.has(path));
    for (const path of absent) {
      const read = await sparse?.read([path], signal).catch((error: Error) => {
        if (!(error instanceof InputError)) throw error;
        return new Map([[path, { unreadable: "this partial clone could not fetch it" }]]);
      });
      for (const entry of read ?? []) contents.set(...entry);
    }
    return contents;
  };
}

async function openSparse(cwd: string, signal?: AbortSignal) {
  // Most clones never had the patterns, which saves a process. A linked worktree keeps them elsewhere.
  const has = (path: string) => existsSync(join(cwd, ".git", path));
  if (has("HEAD") && !has("info/sparse-checkout")) return undefined;
  const command = "git";
  const args = ["config", "--bool", "core.sparseCheckout"];
  // With no such setting, no repository or no git, the disk is all that there is.
  const setting = await runGit({ command, cwd }, args, { signal }).catch(() => "");
  const repository =
    setting.toString().trim() === "true" &&
    (await openRepository(command, cwd, signal).catch(() => undefined));
  if (!repository) return undefined;
  return {
    outside: (await readIndexMarks(repository, signal)).skipWorktree,
    read: objectReader(repository, "index", toContent),
  };
}
