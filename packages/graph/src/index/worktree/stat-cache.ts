import type { Stats } from "node:fs";
import { statsOf } from "@codelens/git/paths";

/** An edit this soon after another may get the same time. Some file systems keep whole seconds. */
const CLOCK_TICK_MS = 25;
const COARSE_TICK_MS = 2000;
/** For what is not looked at, such as the user's global list of ignored files. */
const LIFETIME_MS = 5 * 60_000;

/**
 * The times and sizes of all that a scan depended on. Comparing them again is a much faster
 * way than git to tell that the scan is still valid.
 */
export class StatCache {
  /** The folders to watch, which contain all the locations. */
  readonly folders: string[] = [];
  /** A write through another link raises no event in these folders. */
  hasHardLinks = false;
  private readonly takenAt = Date.now();
  private readonly locations: string[] = [];
  private readonly marks: number[] = [];
  private isReliable = true;

  add(location: string): Stats | undefined {
    const stats = statsOf(location);
    this.locations.push(location);
    this.marks.push(stats?.ctimeMs ?? -1, stats?.mtimeMs ?? -1, stats?.size ?? -1);
    if (stats?.isDirectory()) this.folders.push(location);
    else if (stats && stats.nlink > 1) this.hasHardLinks = true;
    if (stats && !this.isSettled(stats)) this.isReliable = false;
    return stats;
  }

  /** Whether any edit since the scan began has to show in these times. */
  isSettled({ ctimeMs }: Stats): boolean {
    return ctimeMs < this.takenAt - (ctimeMs % 1000 === 0 ? COARSE_TICK_MS : CLOCK_TICK_MS);
  }

  isUsable(): boolean {
    return this.isReliable && Date.now() - this.takenAt < LIFETIME_MS;
  }

  holds(): boolean {
    return this.isUsable() && this.isUnchanged();
  }

  isUnchanged(): boolean {
    const { locations, marks } = this;
    return locations.every((location, index) => {
      const stats = statsOf(location);
      return (
        (stats?.ctimeMs ?? -1) === marks[3 * index] &&
        (stats?.mtimeMs ?? -1) === marks[3 * index + 1] &&
        (stats?.size ?? -1) === marks[3 * index + 2]
      );
    });
  }
}
