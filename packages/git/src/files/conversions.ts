import type { FileReader } from "../change/change.js";
import { NOT_TEXT, toContent } from "../change/content.js";
import type { Repository } from "../plumbing/open-repository.js";
import { readStates } from "./attributes.js";
import { sideReader } from "./side-readers.js";

const CONVERSION = /filter|ident|working-tree-encoding/;

/** The files whose bytes on disk differ from their blobs' in more than line ends, each with its encoding. */
export async function convertedFiles(
  repository: Repository,
  paths: string[],
  signal?: AbortSignal,
) {
  const converted = new Map<string, string | undefined>();
  if (paths.length === 0) return converted;
  const [config, { entries }, untracked] = await Promise.all([
    repository.config(signal),
    repository.listing("index", signal),
    repository.untracked([], signal),
  ]);
  const added = new Set(untracked.files.map(String));
  const fromDisk = sideReader(repository, "worktree", toContent);
  const read: FileReader = (sources) =>
    fromDisk(
      sources.filter((path) => entries.has(path) || added.has(path)),
      signal,
    );
  const sources = { read, root: repository.root, config };
  const statesOf = await readStates(sources, paths, { signal, only: CONVERSION });
  for (const path of statesOf ? paths : []) {
    const set = [...(statesOf?.(path) ?? [])].filter(([name, is]) => is && CONVERSION.test(name));
    if (set.length > 0) converted.set(path, new Map(set).get("working-tree-encoding")?.toString());
  }
  return converted;
}

/** Also reads UTF-16 with no BOM, where `working-tree-encoding` says that a file is saved so. */
export function textReader(repository: Repository, side: string): FileReader {
  const read = sideReader(repository, side, toContent);
  if (side !== "worktree") return read;
  return async (paths, signal) => {
    const contents = await read(paths, signal);
    const binaries = paths.filter((path) => contents.get(path) === NOT_TEXT);
    for (const [path, encoding = ""] of await convertedFiles(repository, binaries, signal)) {
      const order = /^utf-?16([lb]e)/i.exec(encoding)?.[1];
      if (!order) continue;
      const decode = (bytes: Buffer) => toContent(bytes, `utf-16${order}`);
      const content = (await sideReader(repository, side, decode)([path], signal)).get(path);
      if (content) contents.set(path, content);
    }
    return contents;
  };
}
