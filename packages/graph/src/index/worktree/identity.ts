import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { hasCommit, originOf } from "@codelens/git/repository";
import { blobId, readBytes } from "./read-file.js";
import type { Scan } from "./scan.js";

/** What a repository is known by once it has moved. Nothing is written into it for that. */
export interface Identity {
  /** The hash of `location`. */
  repository: string;
  /** Its shared git folder, or the folder itself where there is no git. */
  location: string;
  /** The inode and birth time of `location`, which a move within a disk keeps. */
  stamp?: string;
  head?: string;
  /** A hash, since the address may hold a password. */
  origin?: string;
  files: [path: string, blobId: string][];
}

export const SAMPLED_FILES = 32;
/** Projects made from one template have many files in common. */
const SAME_SHARE = 0.8;

export function stampOf(location: string): string | undefined {
  try {
    const { ino, birthtimeNs } = statSync(location, { bigint: true });
    // Inodes are used again, so one says nothing without its time.
    return ino > 0n && birthtimeNs > 0n ? `${ino} ${birthtimeNs}` : undefined;
  } catch {
    return undefined;
  }
}

function hashOf(root: string, path: string): string | undefined {
  const bytes = readBytes(root, path);
  return typeof bytes === "string" ? undefined : blobId(bytes);
}

export async function identityOf(scan: Scan): Promise<Identity> {
  const { repository, location, head, view } = scan;
  const paths = [...scan.files.keys()];
  const step = Math.ceil(paths.length / SAMPLED_FILES);
  const address = scan.inGitRepo ? await originOf(view.worktree) : undefined;
  // The same for a clone over SSH and one over HTTPS.
  const name = address?.replace(/^(\w+:\/\/)?([^@/]*@)?|(\.git)?\/?$/g, "").replace(":", "/");
  return {
    repository,
    location,
    stamp: stampOf(location),
    head,
    origin: name && createHash("sha256").update(name.toLowerCase()).digest("hex"),
    files: paths.flatMap((path, index): Identity["files"] => {
      const hash = index % step === 0 && hashOf(view.worktree, path);
      return hash ? [[path, hash]] : [];
    }),
  };
}

/** Whether the very folder that `saved` describes is here now, under whatever path. */
export const isSameFolder = (saved: Identity, now: Identity, root: string) =>
  saved.stamp !== undefined && [now.stamp, stampOf(root)].includes(saved.stamp);

/** Whether the repository at `root` is the one that `saved` describes. A second clone is not. */
export async function isSameRepository(saved: Identity, now: Identity, root: string) {
  if (isSameFolder(saved, now, root)) return true;
  const countUnchanged = () =>
    saved.files.filter(([path, hash]) => hashOf(root, path) === hash).length;
  const hasItsFiles = () => countUnchanged() >= Math.max(1, SAME_SHARE * saved.files.length);

  // In its old place: cloned again, restored from a backup, or another project altogether.
  if (saved.repository === now.repository) {
    if (saved.origin && saved.origin === now.origin) return true;
    if (saved.head) return hasItsFiles() || hasCommit(root, saved.head);
    const wasGone = !saved.stamp && now.stamp;
    const present = saved.files.filter(([path]) => existsSync(join(root, path)));
    return countUnchanged() > 0 || (!wasGone && 2 * present.length >= saved.files.length);
  }
  // Elsewhere: a move to another disk copies it, and leaves nothing of it behind.
  if (existsSync(saved.location) && stampOf(saved.location) === saved.stamp) return false;
  return saved.head ? saved.origin === now.origin && hasCommit(root, saved.head) : hasItsFiles();
}
