import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { worktreeAttributes } from "./attributes.js";
import { type Guard, readGuard } from "./withheld.js";

/** Gives the repository that holds a folder, if any. It remembers the folders that it saw. */
export function repositoryFinder(): (folder: string) => string | undefined {
  const known = new Map<string, string | undefined>();
  return function repositoryAt(folder): string | undefined {
    if (!known.has(folder)) {
      const isTop = existsSync(join(folder, ".git"));
      const parent = dirname(folder);
      known.set(folder, isTop ? folder : parent === folder ? undefined : repositoryAt(parent));
    }
    return known.get(folder);
  };
}

interface Options {
  /** Hears of each file of attributes that the answer depends on. */
  onSource?(location: string): void;
  signal?: AbortSignal;
}

/**
 * The guard for some files on disk, by their paths from `root`. Each goes by the rules of its own
 * repository, which may start above or below `root`.
 */
export async function worktreeGuard(
  root: string,
  paths: readonly string[],
  { onSource, signal }: Options = {},
): Promise<Guard> {
  const repositoryAt = repositoryFinder();
  const byFolder = new Map<string, { project: string; prefix: string }>();
  function locate(path: string): [project: string, path: string] {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    let found = byFolder.get(folder);
    if (!found) {
      const location = join(root, folder.slice(0, -1));
      const project = repositoryAt(location) ?? root;
      const inner = relative(project, location).split(sep).join("/");
      found = { project, prefix: inner && `${inner}/` };
      byFolder.set(folder, found);
    }
    return [found.project, found.prefix + path.slice(folder.length)];
  }

  const byProject = new Map<string, string[]>();
  for (const [project, path] of paths.map(locate))
    if (!byProject.get(project)?.push(path)) byProject.set(project, [path]);
  const guards = new Map<string, Guard>();
  for (const [project, own] of byProject) {
    const attributes = worktreeAttributes(project);
    const read: typeof attributes.read = async (sources) => {
      const contents = await attributes.read(sources, signal);
      for (const source of [".git/info/attributes", ...contents.keys()])
        onSource?.(join(project, source));
      return contents;
    };
    guards.set(project, await readGuard({ root: project, read }, own, signal));
  }
  return (typed) => {
    const [project, path] = locate(typed);
    return guards.get(project)?.(path);
  };
}
