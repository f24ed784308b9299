import { readdir } from "node:fs/promises";
import { join } from "node:path";

const PASSED_OVER = /^(\.|(node_modules|__pycache__|venv|env|build|dist|target)$)/;

/** The work trees at and below `folder`, linked ones and submodules included. It follows no symlink. */
export async function findRepositories(
  folder: string,
  depth: number,
  signal?: AbortSignal,
): Promise<string[]> {
  signal?.throwIfAborted();
  const children = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const found = children.some(({ name }) => name === ".git") ? [folder] : [];
  for (const child of depth > 0 ? children : []) {
    if (!child.isDirectory() || PASSED_OVER.test(child.name)) continue;
    found.push(...(await findRepositories(join(folder, child.name), depth - 1, signal)));
  }
  return found.sort();
}
