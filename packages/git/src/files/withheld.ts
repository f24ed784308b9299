import { join, relative, sep } from "node:path";
import type { ChangedFile } from "../change/change.js";
import { isPrivateFile } from "../paths/private-files.js";
import { repositoryFinder } from "../plumbing/find-root.js";
import { type AttributeSources, readAttributes, worktreeAttributes } from "./attributes.js";
import { ENCRYPTING } from "./local-attributes.js";

type GuardedFile = Pick<ChangedFile, "path" | "oldPath" | "attributes">;

/** Tells why no part of a file may be sent or shown, in words that follow "it is". */
type Guard = (path: string) => string | undefined;

/** Such a file is plain text in the work tree alone, so its secrets are not being committed. */
export const isEncrypted = ({ attributes }: GuardedFile) =>
  ENCRYPTING.test(attributes?.filter ?? "");

/** The one rule for what never goes to a model, an agent, a report or the index. */
export function whyWithheld(file: GuardedFile): string | undefined {
  const paths = file.oldPath ? [file.path, file.oldPath] : [file.path];
  if (paths.some((path) => /(^|\/)\.git(\/|$)/i.test(path))) return "in .git";
  if (paths.some(isPrivateFile)) return "an environment or key file";
  if (isEncrypted(file)) return "encrypted in the repository";
  if (ENCRYPTING.test(file.attributes?.originalFilter ?? "")) return "a copy of an encrypted file";
  return undefined;
}

/** The guard for `paths`, and for any other file in the folders above them. */
export async function readGuard(
  sources: AttributeSources,
  paths: readonly string[],
  signal?: AbortSignal,
): Promise<Guard> {
  // Most repositories encrypt nothing, and then no path has to be matched against any rule.
  const attributesOf = await readAttributes(sources, paths, { signal, only: ENCRYPTING });
  return (path) => whyWithheld({ path, attributes: attributesOf({ path }) });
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
