import { baseName, folderOf, foldersAbove } from "./paths.js";

type InputKind = "listed" | "named" | "content" | "folder" | "settings" | "defines";

/** Chains of re-exports and aliases are never this long, unless they are made to be. */
const MAX_DEPTH = 100;

/** FNV-1a, cut to a small integer. Two inputs with one number only cost some needless work. */
function keyOf(kind: InputKind, name: string): number {
  let hash = 0x811c9dc5 ^ kind.length ^ (kind.charCodeAt(0) << 8);
  for (let index = 0; index < name.length; index++) {
    hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  }
  return hash >> 2;
}

/** The inputs that change with a file's outline. `names` are what it defined before and defines now. */
export function inputsChangedBy(
  path: string,
  isAddedOrRemoved: boolean,
  names: Iterable<string>,
): number[] {
  const keys = [
    keyOf("content", path),
    keyOf("folder", folderOf(path)),
    keyOf("settings", baseName(path)),
  ];
  for (const name of names) keys.push(keyOf("defines", name));
  if (isAddedOrRemoved) keys.push(keyOf("listed", path), keyOf("named", baseName(path)));
  return keys;
}

/** The inputs that change because a folder came or went. */
export function inputsChangedByFolders(
  before: Iterable<string>,
  after: Iterable<string>,
): number[] {
  const foldersOf = (paths: Iterable<string>) =>
    new Set([...new Set([...paths].map(folderOf))].flatMap((folder) => foldersAbove(`${folder}/`)));
  const [old, now] = [foldersOf(before), foldersOf(after)];
  const changed = [...old, ...now].filter((folder) => old.has(folder) !== now.has(folder));
  return changed.map((folder) => keyOf("listed", `${folder}/`));
}

/** Remembers answers, each with the parts of the tree that it came from. */
export class Inputs {
  private noted = new Set<number>();
  private readonly answers = new Map<string, { value: unknown; inputs: number[] }>();
  private readonly open = new Map<string, number>();
  /** The outermost open question that an inner one ran into. */
  private cycleAt = Number.POSITIVE_INFINITY;

  note(kind: InputKind, name: string): void {
    this.noted.add(keyOf(kind, name));
  }

  collect<T>(work: () => T): { value: T; inputs: number[] } {
    const outer = this.noted;
    this.noted = new Set();
    const value = work();
    const inputs = [...this.noted];
    this.noted = outer;
    return { value, inputs };
  }

  /** A question that depends on itself has no answer. */
  remember<T>(key: string, compute: () => T): T | undefined {
    let answer = this.answers.get(key);
    if (!answer) {
      const depth = this.open.size;
      const openAt = depth > MAX_DEPTH ? 0 : this.open.get(key);
      if (openAt !== undefined) {
        this.cycleAt = Math.min(this.cycleAt, openAt);
        return undefined;
      }
      this.open.set(key, depth);
      answer = this.collect(compute);
      this.open.delete(key);
      // An answer from inside a cycle depends on where the cycle was entered, so it lasts only as long.
      if (this.cycleAt < depth) this.provisional.push(key);
      else if (this.cycleAt === depth) {
        this.cycleAt = Number.POSITIVE_INFINITY;
        for (const each of this.provisional.splice(0)) this.answers.delete(each);
      }
      this.answers.set(key, answer);
    }
    for (const input of answer.inputs) this.noted.add(input);
    return answer.value as T;
  }

  private readonly provisional: string[] = [];
}
