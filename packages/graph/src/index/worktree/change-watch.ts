import { type FSWatcher, statfsSync, watch } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { StatCache } from "./stat-cache.js";

/** ext4, Btrfs, XFS, F2FS, ZFS, tmpfs and OverlayFS. On a shared folder, another machine's edits raise no event. */
const LOCAL_FILE_SYSTEMS = new Set([
  0xef53, 0x9123683e, 0x58465342, 0xf2f52010, 0x2fc12fc1, 0x01021994, 0x794c7630,
]);
/** The system's allowance of watches is shared with editors and bundlers. */
const MAX_FOLDERS = 8000;

/**
 * Avoids a stat of every file while nothing changes. It watches only on Linux, where an event is
 * queued before the write that causes it returns, so no event means no change.
 */
export class ChangeWatch {
  private watchers: FSWatcher[] = [];
  private watched?: StatCache;
  private isQuiet = false;
  private release?: () => void;

  /** `claim` gives the sole right to watch this work tree, if no other process has it. */
  async holds(statCache: StatCache, claim: () => (() => void) | undefined): Promise<boolean> {
    if (this.watched === statCache && this.isQuiet) {
      // Two turns take in one whole poll for events.
      await nextTurn();
      await nextTurn();
      if (this.watched === statCache && this.isQuiet && statCache.isUsable()) return true;
    }
    if (this.watched !== statCache && process.platform === "linux" && statCache.isUsable()) {
      this.watched = statCache;
      this.release ??= claim();
      if (this.release) this.start(statCache.hasHardLinks ? [] : statCache.folders);
    }
    const holds = statCache.holds();
    this.isQuiet = holds && this.watched === statCache && this.watchers.length > 0;
    return holds;
  }

  close(): void {
    this.stop();
    this.release?.();
    this.release = undefined;
  }

  private start(folders: string[]): void {
    this.stop();
    const onChange = () => {
      this.isQuiet = false;
    };
    const isLocal = (folder: string) => LOCAL_FILE_SYSTEMS.has(statfsSync(folder).type);
    try {
      if (folders.length > MAX_FOLDERS || !folders.every(isLocal)) return;
      for (const folder of folders) {
        const watcher = watch(folder, { persistent: false }, onChange);
        this.watchers.push(watcher.on("error", () => this.stop()));
      }
    } catch {
      // With no watches left, or a folder gone, each query looks at the files itself.
      this.stop();
    }
  }

  private stop(): void {
    this.isQuiet = false;
    for (const watcher of this.watchers.splice(0)) watcher.close();
  }
}
