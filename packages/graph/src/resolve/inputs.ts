type InputKind = "listed" | "named" | "content" | "offers" | "folder" | "settings" | "defines";

/** Chains of re-exports and aliases are never this long, unless they are made to be. */
const MAX_DEPTH = 100;
const NO_CYCLE = MAX_DEPTH + 2;

/** FNV-1a, cut to a small integer. A collision only costs some needless work. */
export function inputKey(kind: InputKind, name: string): number {
  let hash = 0x811c9dc5 ^ kind.length ^ (kind.charCodeAt(0) << 8);
  for (let index = 0; index < name.length; index++) {
    hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  }
  return hash >> 2;
}

/** A memoized value. Its sources are inputs, and the other memos that it read. */
interface Memo {
  value: unknown;
  sources: (number | Memo)[];
}

/** Memoizes look-ups, and tracks the parts of the tree that each depends on. */
export class Inputs {
  /** How many look-ups were cut off by a cycle or by the depth limit. */
  cycles = 0;
  private sources: Memo["sources"] = [];
  private readonly memos = new Map<string, Memo>();
  private readonly inProgress = new Map<string, number>();
  /** The depth of the outermost look-up in progress that is part of a cycle. */
  private cycleAt = NO_CYCLE;
  private readonly provisional: string[] = [];

  /** Only the index links again after an edit, so a review does not track. */
  constructor(private readonly isTracking = true) {}

  note(kind: InputKind, name: string): void {
    if (this.isTracking) this.sources.push(inputKey(kind, name));
  }

  /** Runs `work`, and gives all the inputs behind its result. */
  collect<T>(work: () => T): { value: T; inputs: number[] } {
    const { value, sources } = this.track(work);
    const inputs: number[] = [];
    const all = new Set(sources);
    for (const source of all) {
      if (typeof source === "number") inputs.push(source);
      else for (const inner of source.sources) all.add(inner);
    }
    return { value: value as T, inputs };
  }

  /** Memoizes `compute`. A look-up that depends on itself gives `undefined`. */
  remember<T>(key: string, compute: () => T): T | undefined {
    const memo = this.memos.get(key) ?? this.evaluate(key, compute);
    if (memo && this.isTracking) this.sources.push(memo);
    return memo?.value as T | undefined;
  }

  private evaluate(key: string, compute: () => unknown): Memo | undefined {
    const depth = this.inProgress.size;
    const startedAt = depth > MAX_DEPTH ? 0 : this.inProgress.get(key);
    if (startedAt !== undefined) {
      this.cycles++;
      this.cycleAt = Math.min(this.cycleAt, startedAt);
      return undefined;
    }
    this.inProgress.set(key, depth);
    const memo = this.track(compute);
    this.inProgress.delete(key);
    // A value inside a cycle depends on where the cycle was entered, so it is dropped on leaving it.
    if (this.cycleAt < depth) this.provisional.push(key);
    else if (this.cycleAt === depth) {
      this.cycleAt = NO_CYCLE;
      for (const each of this.provisional.splice(0)) this.memos.delete(each);
    }
    this.memos.set(key, memo);
    return memo;
  }

  private track(work: () => unknown): Memo {
    const outer = this.sources;
    const sources: Memo["sources"] = [];
    this.sources = sources;
    const value = work();
    this.sources = outer;
    return { value, sources };
  }
}
