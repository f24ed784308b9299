import { join } from "node:path";
import { MissingRow } from "../store/blobs.js";
import { tryLock, waitForLock } from "../store/build-lock.js";
import { openContexts } from "../store/contexts.js";
import { DAY_MS, expire } from "../store/expiry.js";
import { IndexFile } from "../store/index-file.js";
import { type Database, isCorrupt } from "../store/sqlite.js";
import { filesOf, findView, markUsed, readNote, type ViewRow, writeNote } from "../store/views.js";
import { ChangeWatch } from "../worktree/change-watch.js";
import { type Place, type Scan, scanWorktree } from "../worktree/scan.js";
import { type Build, type IndexProgress, outdatedFiles, updateView } from "./update.js";

/** A view's last use is written no more often than this. */
const USE_PRECISION_MS = 60_000;

/** One attempt to bring a view up to one scan. */
export interface Update {
  scan: Scan;
  /** The files that may have changed. */
  outdated: string[];
  done: Promise<void>;
}

/** Keeps a work tree's view up to date, with one build at a time over all processes. */
export class Indexer {
  readonly warnings = new Set<string>();
  readonly listeners = new Set<(progress: IndexProgress) => void>();
  /** How many queries are waiting for a first build that they started. */
  awaitedBuilds = 0;
  lastScan?: Scan;
  private readonly watch = new ChangeWatch();
  private readonly closing = new AbortController();
  private abandoned = 0;
  private indexFile?: IndexFile;
  private scanning?: Promise<Scan>;
  private nextScan?: Promise<Scan>;
  private running?: Update;
  /** The result of the last update that succeeded. */
  private latest?: { scan: Scan; database: Database; view: ViewRow };

  constructor(
    readonly place: Place,
    readonly home: string,
  ) {}

  /** The work tree as it is now. Callers that come during a scan share the next one. */
  async scan({ force = false } = {}): Promise<Scan> {
    const last = this.scanning || force ? undefined : this.lastScan;
    const claim = () => last && tryLock(this.fileOf(last).folder, `watch-${last.worktreeId}`);
    if (last && (await this.watch.holds(last.statCache, claim))) return last;
    if (this.scanning) {
      this.nextScan ??= this.scanning
        .catch(() => {})
        .then(() => {
          this.nextScan = undefined;
          return this.scan({ force });
        });
      return this.nextScan;
    }
    this.scanning = scanWorktree(this.place);
    try {
      this.lastScan = await this.scanning;
      return this.lastScan;
    } finally {
      this.scanning = undefined;
    }
  }

  fileOf({ repository }: Scan): IndexFile {
    const folder = join(this.home, "index", repository);
    if (this.indexFile?.folder !== folder) {
      this.indexFile?.close();
      this.indexFile = new IndexFile(folder);
    }
    return this.indexFile;
  }

  /** Starts an update, unless the view is current or one for this scan is under way. */
  update(scan: Scan, { retriesFailures = false } = {}): Update | undefined {
    if (this.running?.scan === scan) return this.running;
    const database = this.fileOf(scan).current();
    const view = findView(database, scan.view.name);
    if (view && Date.now() - view.usedAt > USE_PRECISION_MS) markUsed(database, view.id);
    const { latest } = this;
    if (
      latest?.scan === scan &&
      latest.database === database &&
      latest.view.id === view?.id &&
      latest.view.revision === view.revision
    )
      return undefined;
    const listed = view ? filesOf(database, view.id) : new Map();
    const outdated = outdatedFiles(scan, listed, retriesFailures);
    if (view && outdated.length === 0) {
      this.latest = { scan, database, view };
      return undefined;
    }
    const earlier = this.running?.done.catch(() => {});
    const update: Update = { scan, outdated, done: this.build(scan, retriesFailures, earlier) };
    this.running = update;
    update.done
      .catch(() => {})
      .then(() => {
        if (this.running === update) this.running = undefined;
      });
    return update;
  }

  /** Runs `work`, and once more on a new index if this one proves damaged. */
  async recovering<T>(work: () => Promise<T>): Promise<T> {
    const { abandoned } = this;
    try {
      return await work();
    } catch (error) {
      // Calls that run together all meet the same damage, or find its file closed.
      const isReplaced = this.abandoned > abandoned;
      if (!isReplaced && !isCorrupt(error) && !(error instanceof MissingRow)) throw error;
      if (!isReplaced) this.abandon();
      return work();
    }
  }

  abandon(): void {
    this.abandoned++;
    this.indexFile?.abandon();
    this.running = undefined;
    this.warnings.add("The index was damaged, and is built anew. Saved contexts are not affected.");
  }

  /** Runs `work` with the build lock. */
  async locked<T>(
    scan: Scan,
    work: (hasWaited: boolean) => T | Promise<T>,
    signal: AbortSignal = this.closing.signal,
  ): Promise<T> {
    const { folder } = this.fileOf(scan);
    const atOnce = tryLock(folder);
    if (!atOnce) this.report({ stage: "wait", done: 0, total: 1 });
    const release = atOnce ?? (await waitForLock(folder, signal));
    try {
      return await work(!atOnce);
    } finally {
      release();
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.watch.close();
    await this.running?.done.catch(() => {});
    this.indexFile?.close();
  }

  private async build(
    asked: Scan,
    retriesFailures: boolean,
    earlier?: Promise<void>,
  ): Promise<void> {
    await earlier;
    await this.locked(asked, async (hasWaited) => {
      const scan = hasWaited || earlier ? await this.scan() : asked;
      const file = this.fileOf(scan);
      const database = file.current();
      writeNote(database, "buildStartedAt", Date.now());
      // A first view may follow an upgrade or a move, and opening the saved contexts migrates them.
      // Errors are ignored here: saving or loading a context reports them.
      if (!findView(database, scan.view.name)) await openContexts(this.home, scan).catch(() => {});
      const build: Build = {
        database,
        place: this.place,
        signal: this.closing.signal,
        onProgress: (progress) => this.report(progress),
        onWarning: (message) => this.warnings.add(message),
      };
      this.latest = { scan, database, view: await updateView(build, scan, retriesFailures) };
      const prunedAt = readNote(database, "prunedAt");
      if (prunedAt === undefined) writeNote(database, "prunedAt", Date.now());
      else if (Date.now() - prunedAt > DAY_MS) this.expireQuietly(file, scan);
    });
  }

  /** Trouble with old data, such as damaged contexts, must not stop a query. */
  private expireQuietly(file: IndexFile, scan: Scan): void {
    try {
      expire(this.home, file, scan.view.name);
    } catch (error) {
      this.warnings.add(`Unused indexes were not deleted. ${(error as Error).message}`);
    }
  }

  private report(progress: IndexProgress): void {
    for (const listener of this.listeners) listener(progress);
  }
}
