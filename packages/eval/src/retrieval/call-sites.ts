import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { decodeText } from "@codelens/git/files";
import { isSourceCode } from "@codelens/git/paths";
import type { Run } from "./options.js";

/** The source files in which each name comes before a "(". Asking the graph would test nothing. */
export async function findCallSites(
  { root, signal }: Run,
  files: string[],
  names: string[],
): Promise<Map<string, Set<string>>> {
  const sites = new Map(names.map((name) => [name, new Set<string>()]));
  for (const path of files.filter(isSourceCode)) {
    const text = decodeText(await readFile(join(root, path), { signal }));
    for (const [name] of text.matchAll(/\b\w{1,100}(?=\()/g)) sites.get(name)?.add(path);
  }
  return sites;
}
