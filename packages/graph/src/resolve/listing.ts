import { append } from "@codelens/findings/lists";
import { baseName, folderOf } from "./paths.js";
import { perObject } from "./per-object.js";

/** Grouping all paths by name costs about as much as this many scans of them. */
const MAX_SCANS = 8;

/** The paths of a tree. Most reviews ask little of them, so each table is made when it is first needed. */
export class Listing {
  readonly paths: ReadonlySet<string>;
  /** The settings files, as they were last read. */
  readonly parsed = new Map<string, { text: string; value: unknown }>();
  private byFolder?: Map<string, string[]>;
  private readonly byName = new Map<string, string[]>();
  private hasAllNames = false;

  constructor(all: Iterable<string>) {
    this.paths = new Set([...all].sort());
  }

  /** The files directly in each folder. */
  get folders(): ReadonlyMap<string, readonly string[]> {
    this.byFolder ??= groupByFolder(this.paths);
    return this.byFolder;
  }

  named(name: string): readonly string[] {
    const { byName, paths } = this;
    if (this.hasAllNames || byName.has(name)) return byName.get(name) ?? [];
    if (byName.size < MAX_SCANS)
      byName.set(
        name,
        [...paths].filter((path) => path.endsWith(name) && baseName(path) === name),
      );
    else {
      byName.clear();
      for (const path of paths) append(byName, baseName(path), path);
      this.hasAllNames = true;
    }
    return this.named(name);
  }
}

/** A review opens the same tree many times. */
export const listingOf = perObject((paths: Iterable<string>) => new Listing(paths));

function groupByFolder(paths: Iterable<string>): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  for (const path of paths) {
    let folder = folderOf(path);
    append(folders, folder, path);
    while (folder && !folders.has(folderOf(folder))) {
      folder = folderOf(folder);
      folders.set(folder, []);
    }
  }
  return folders;
}
