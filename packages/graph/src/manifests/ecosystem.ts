/** How one package manager declares and locks dependencies, and how code imports them. */
export interface Ecosystem {
  name: string;
  /** Matches the paths of its manifests. */
  manifest: RegExp;
  /** What a manifest declares. It may throw, or give `undefined` where the text does not tell. */
  read(text: string, path: string): Dependency[] | undefined;
  /** The folder whose files a manifest serves, where that is not its own. */
  scopeOf?(manifest: string): string;
  /** Whether a file gets its dependencies from the nearest manifest alone. */
  isNearestOnly?: boolean;
  /** Whether it is usual to import what only another dependency or project brings along. */
  isTransitive?: boolean;
  /** Whether only what a manifest declares can be imported. Otherwise it takes a lock file to be sure. */
  isStrict?(manifestText: string): boolean;
  /** Of the files that import. */
  extensions: string[];
  /** Between the parts of a module's name. Absent where no module lies below another. */
  separator?: string;
  /** The modules that a dependency offers, each with all below it. `lock` is that of the old side. */
  modulesOf(dependency: Dependency, lock?: Lock): string[];
  importsIn(text: string, path: string): Import[];
  /** Whether a dependency that stays may supply an import, beside its own modules. */
  mayStandIn?(kept: Dependency & { isNew: boolean }, removed: Dependency, use: Import): boolean;
  /** Whether a file gives the module's name a meaning of its own. */
  defines?(text: string, path: string, module: string): boolean;
  /** Matches the heading of a block whose imports may fail, or may never run. */
  optionalBlock?: RegExp;
  locks?: LockFormat[];
}

export interface Dependency {
  name: string;
  /** The versions that it allows, as written. `""` for any. */
  range: string;
  /** Whether it is a package of the same repository. */
  isLocal?: boolean;
  /** Whether a lock file may do without it. */
  isUnlocked?: boolean;
}

export interface Import {
  module: string;
  line: number;
  /** The text that matched. */
  statement: string;
  /** Whether the name may as well mean something else. */
  isGuess?: boolean;
  isTypeOnly?: boolean;
}

export interface LockFormat {
  name: string;
  /** What brings it up to date. */
  command: string;
  /** Whether one lock serves the manifests in the folders below it too. */
  isShared?: boolean;
  /** Its result is shared by all the manifests that the lock serves. It may throw. */
  parse?(text: string): unknown;
  /** `undefined` if the lock is not for this manifest. */
  read(lock: LockText, manifest: LockedManifest): Lock | undefined;
}

export interface LockText {
  text: string;
  /** What `parse` gave. */
  data: unknown;
}

export interface LockedManifest {
  name: string;
  /** From the lock's folder. */
  folder: string;
  text: string;
}

/** Whether a range in npm's syntax allows a version. It does if either cannot be read. */
export type Allows = (range: string, version: string) => boolean;

/** A lock file, as it concerns one manifest. */
export interface Lock {
  /** Whether it holds the dependency as the manifest asks for it. */
  has(dependency: Dependency, allows: Allows): boolean;
  /** Whether it lists a name among the manifest's own dependencies. Not every format tells. */
  isDirect?(name: string): boolean;
  /** Whether a package other than the manifest's own may bring this one along. */
  isNeededByOthers?(name: string): boolean;
  /** Whether it holds the checksum of this version of the manifest. */
  isMadeFrom?(manifestText: string): boolean;
  modulesOf?(name: string): string[] | undefined;
}

/** The entries of a table that was read from a file, and so may be anything. */
export const entriesOf = (table: unknown): [string, unknown][] => Object.entries(Object(table));

export const itemsOf = (list: unknown): unknown[] => (Array.isArray(list) ? list : []);

/** What lies at these keys, one below the other. */
export const valueAt = (table: unknown, ...keys: string[]): unknown =>
  keys.reduce(
    (value, key) => (Object.hasOwn(Object(value), key) ? Object(value)[key] : undefined),
    table,
  );

export function textAt(table: unknown, ...keys: string[]): string {
  const value = valueAt(table, ...keys);
  return typeof value === "string" ? value : "";
}
