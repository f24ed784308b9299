import { randomUUID } from "node:crypto";
import { type Identity, identityOf, isSameFolder, isSameRepository } from "../worktree/identity.js";
import { idOf, type Scan } from "../worktree/scan.js";
import {
  addOwner,
  type ContextFile,
  contextFiles,
  contextPath,
  isNamedFor,
  usingContexts,
} from "./context-files.js";
import { retireUnredactedIndexes } from "./unredacted-indexes.js";

export interface ContextItem {
  handle?: string;
  path?: string;
  symbol_id?: string;
  chunk_id?: string;
}

/** What is left out stays as it was saved under that name. */
export interface NewContext {
  name: string;
  items?: ContextItem[];
  notes?: string;
  /** Keeps the index that it was saved on from expiring. */
  pinned?: boolean;
}

interface Row {
  id: string;
  name: string;
  index_id: string;
  notes: string;
  pinned: number;
  created_at: number;
  last_accessed_at: number;
  items: string;
}

const FIND = "SELECT * FROM contexts WHERE name = ?";

/** A repository's saved contexts, wherever it stood when they were saved. */
export async function openContexts(home: string, scan: Scan) {
  const { repository, view } = scan;
  retireUnredactedIndexes(home);
  const all = contextFiles(home);
  let known: Promise<Identity> | undefined;
  const identity = () => (known ??= identityOf(scan));
  const own: string[] = [];
  for (const file of all) if (await claim(home, file, await identity(), scan)) own.push(file.path);

  /** The file in which this context was last used. A repository that moved may own two. */
  function fileWith(name: string): string | undefined {
    const usedAt = (path: string) =>
      usingContexts(path, (database) => database.all<Row>(FIND, name))[0]?.last_accessed_at ?? 0;
    return own.toSorted((a, b) => usedAt(b) - usedAt(a))[0];
  }

  function newFile({ stamp = "" }: Identity): string {
    const plain = contextPath(home, repository);
    const isTaken = all.some(({ path }) => path === plain);
    return isTaken ? contextPath(home, `${repository}-${idOf(stamp)}`) : plain;
  }

  return {
    async save({ name, items, notes, pinned }: NewContext) {
      const owner = await identity();
      return usingContexts(fileWith(name) ?? newFile(owner), (database) =>
        database.write(() => {
          const [old] = database.all<Row>(FIND, name);
          const [id, now] = [old?.id ?? randomUUID(), Date.now()];
          const isPinned = pinned ?? old?.pinned === 1;
          const kept: ContextItem[] = items ?? JSON.parse(old?.items ?? "[]");
          const indexId = old?.pinned && pinned === undefined ? old.index_id : view.name;
          // Notes are JSON, since the driver would cut plain text at a NUL.
          const json = notes === undefined && old ? old.notes : JSON.stringify(notes ?? null);
          addOwner(database, owner);
          database.run`INSERT OR REPLACE INTO contexts
            VALUES (${name}, ${id}, ${indexId}, ${json}, ${Number(isPinned)},
              ${old?.created_at ?? now}, ${now}, ${JSON.stringify(kept)})`;
          return { id, name, pinned: isPinned, itemCount: kept.length };
        }),
      );
    },

    load(name: string) {
      const touch = "UPDATE contexts SET last_accessed_at = ? WHERE name = ? RETURNING *";
      const path = fileWith(name);
      const [row] = path
        ? usingContexts(path, (database) => database.all<Row>(touch, Date.now(), name))
        : [];
      if (!row) return { context: null, items: [] };
      const { id, created_at, last_accessed_at } = row;
      const notes: string | null = JSON.parse(row.notes);
      const context = {
        id,
        repo_id: repository,
        name,
        notes,
        pinned: row.pinned === 1,
        created_at,
        last_accessed_at,
      };
      return { context, items: JSON.parse(row.items) as ContextItem[] };
    },

    /** For a context that is not found: where one of that name lies that no repository is known to own. */
    adviceOn(name: string): string | undefined {
      const stray = all.find(({ path, owners }) => owners.length === 0 && holds(path, name));
      return (
        stray &&
        `A context of that name was saved for a folder that is not known. If this repository has moved since, rename ${stray.path} to ${contextPath(home, `${repository}-moved`)}.`
      );
    },
  };
}

function holds(path: string, name: string): boolean {
  try {
    return usingContexts(path, (database) => database.all(FIND, name)).length > 0;
  } catch {
    return false;
  }
}

/** Whether a file is this repository's. If so, it records where the repository is now. */
async function claim(home: string, file: ContextFile, now: Identity, { view }: Scan) {
  const former: Identity[] = [];
  for (const owner of file.owners)
    if (await isSameRepository(owner, now, view.worktree)) former.push(owner);
  if (former.length === 0 && !isNamedFor(home, file, now.repository)) return false;
  const here = former.find(({ repository }) => repository === now.repository);
  if (here && here.stamp === now.stamp && here.head === now.head) return true;
  usingContexts(file.path, (database) =>
    database.write(() => {
      // If only the contents matched, the old owner is kept, in case the original folder reappears.
      for (const { repository } of former.filter((each) => isSameFolder(each, now, view.worktree)))
        database.run`DELETE FROM owners WHERE repository = ${repository}`;
      addOwner(database, now);
      // A view is named after its path.
      if (former.length > 0 && !here) database.run`UPDATE contexts SET index_id = ${view.name}`;
    }),
  );
  return true;
}
