import type { GraphFinding } from "@codelens/findings";
import type { Change, ChangedFile, Side } from "@codelens/git";
import { whyWithheld } from "@codelens/git/files";
import { isTest, vendoredIn } from "@codelens/git/paths";
import type { Facts } from "../facts/facts.js";
import { isLeftOut } from "../facts/file-kinds.js";
import type { Snapshot } from "../resolve/snapshot.js";
import {
  aliasesIn,
  allCandidates,
  namesOfDefinition,
  namesOfFile,
  type SearchName,
  sampledCandidates,
} from "./candidates.js";
import type { DefinitionChange } from "./definition-changes.js";
import { compareFiles, type FileChange } from "./file-changes.js";
import { FileStore, type LoadedFile } from "./file-store.js";
import { FEWER_FILES, LIMITS, TOO_MANY_HITS } from "./limits.js";
import type { ParseCache } from "./parse-cache.js";
import { evaluate, Pass } from "./pass.js";
import { type Use, usesIn } from "./uses.js";

/** How many edited definitions are followed to their users and tests. */
const MAX_FOLLOWED = 200;

/** A check reads a comparison, notes there what it leaves out, and returns what it finds. */
export interface Check<Finding = Omit<GraphFinding, "rule"> & { rule?: string }> {
  /** Of its findings, unless one names its own. */
  rule: string;
  /** Names its work, in "… could not finish". */
  activity: string;
  run(comparison: Comparison): Finding[];
}

export type Query = <T>(query: (comparison: Comparison) => T) => Promise<T>;

export interface Uses {
  uses: Use[];
  /** The files that hold one of the `words`, with or without a use. */
  files: string[];
  words: ReadonlySet<string>;
  /** The new side, on which the uses resolve. */
  now: Snapshot;
}

type Note = { files: string[]; reason: string };

interface Options {
  /** The files that no grouped finding should list. */
  isIgnored?(path: string): boolean;
  onParse?(): void;
}

/** Opens the files of a change's repository for its queries. */
export async function openStore(change: Change, parser: ParseCache, signal?: AbortSignal) {
  return new FileStore(await withOwnFiles(change), parser, signal);
}

/** Compares the two sides of a change, and gives a way to run queries on the result. */
export function openComparison(
  change: Change,
  opening: Promise<FileStore>,
  options: Options,
): Query {
  const comparing = opening.then(async (store) => {
    // Nearly every review needs these, and git is idle while the changed files are parsed.
    if (store.extensions.length > 0) {
      store.list();
      change.tree?.prepareSearch(store.extensions, store.signal);
    }
    const files = await evaluate(
      (memo) => new Pass(store, memo),
      (pass) => compareFiles(pass, options.onParse),
    );
    return { store, files };
  });
  return async (query) => {
    const { store, files } = await comparing;
    return evaluate((memo) => new Comparison(store, memo, change, files, options), query);
  };
}

/** Code that is never shown, or is a copy of another project, counts as unchanged. So no finding names it. */
async function withOwnFiles(change: Change): Promise<Change> {
  const isVendored = await vendoredIn(
    change,
    change.files.map(({ path }) => path),
  );
  const isOwn = (file: ChangedFile) =>
    !whyWithheld(file) && (file.attributes?.vendored === false || !isVendored(file.path));
  return { ...change, files: change.files.filter(isOwn) };
}

/** What changed about each file and definition, and who uses it. */
export class Comparison extends Pass {
  /** What the query has no rules for. */
  readonly unchecked: Note[] = [];
  /** What it should have covered, and could not. */
  readonly gaps: Note[] = [];
  /** The changed files of every kind that are the project's own, and may be shown. */
  readonly ownFiles: readonly ChangedFile[];
  private readonly byPath: Map<string, FileChange>;

  constructor(
    store: FileStore,
    memo: Map<string, unknown>,
    readonly change: Change,
    /** What changed in each of `ownFiles` that is code in a language with a parser. */
    readonly files: readonly FileChange[],
    readonly options: Options,
  ) {
    super(store, memo);
    this.ownFiles = store.change.files;
    this.byPath = this.keep("by path", () => new Map(files.map((file) => [file.path, file])));
  }

  fileOf({ path }: DefinitionChange): FileChange {
    return this.byPath.get(path) as FileChange;
  }

  /** What changed in the file that has this path on one side. */
  changeAt(side: Side, path: string): FileChange | undefined {
    const byOldPath = () => new Map(this.files.map((file) => [file.oldPath, file]));
    return (side === "new" ? this.byPath : this.keep("by old path", byOldPath)).get(path);
  }

  /** The hand-written definitions outside tests whose code was edited, the most edited first. */
  edited(): { followed: DefinitionChange[]; rest: DefinitionChange[] } {
    const all = this.files
      .filter(({ path, file }) => !isTest(path) && !isLeftOut(path) && !file.attributes?.generated)
      .flatMap(({ definitions }) => definitions.filter(({ lines }) => lines.length > 0))
      .sort((a, b) => b.lines.length - a.lines.length);
    return { followed: all.slice(0, MAX_FOLLOWED), rest: all.slice(MAX_FOLLOWED) };
  }

  /** The new side's facts of the changed files that were parsed whole. */
  wholeFacts(): Map<string, Facts> {
    return new Map(
      this.files.flatMap(({ path, after, isExcerpt }) =>
        after && !isExcerpt ? [[path, after]] : [],
      ),
    );
  }

  /**
   * The uses that name any of these definitions, or what these files lost. A file that cannot be
   * covered is noted. With `sample`, only the changed names' lines in the nearest files are parsed.
   */
  usesOf(
    changes: readonly (DefinitionChange | FileChange)[],
    sample?: { maxFiles: number; maxChars: number },
  ): Uses {
    const names = changes.map((each) =>
      "aspects" in each ? namesOfDefinition(this.fileOf(each), each) : namesOfFile(each),
    );
    const words = new Set(names.flat().map(({ word }) => word));
    const mainWords = new Map(
      changes.flatMap((each, at) =>
        "aspects" in each && names[at]?.[0] ? [[each, names[at][0].word]] : [],
      ),
    );
    const { files, now } = sample
      ? sampledCandidates(this, mainWords, { ...sample, known: this.wholeFacts() })
      : { files: this.withAliases(changes, names.flat(), words), now: this.now };
    const search = { now, words, key: `uses ${Boolean(sample)} ${[...words]}` };
    const uses = files.flatMap((path) => usesIn(this, search, path, this.oldPathOf(path)));
    return { uses, files, words, now };
  }

  oldPathOf(path: string): string {
    return this.byPath.get(path)?.oldPath ?? path;
  }

  /** Notes files that the query has no rules for. The review stays complete. */
  skip(files: readonly string[], reason: string): void {
    if (files.length > 0) this.unchecked.push({ files: [...files], reason });
  }

  /** Notes files on which it could not finish. `cause` completes "…could not finish:". */
  stop(files: readonly string[], cause: string): void {
    if (files.length > 0) this.gaps.push({ files: [...files], reason: cause });
  }

  /** Notes those of these files that gave no facts, or only some. */
  needs(paths: readonly string[]): void {
    for (const path of paths) {
      const changed = this.byPath.get(path);
      const side = changed?.file.status === "deleted" ? "old" : "new";
      const { isMinified, facts, fault }: LoadedFile = changed?.fault
        ? changed
        : this.parse(side, path);
      if (fault) this.stop([path], fault);
      else if (isMinified || facts?.issue)
        this.skip(
          [path],
          "The code is minified, has a syntax error, or has a form that the parser does not know.",
        );
    }
  }

  /** Also searches for the names under which a definition is re-exported, and adds those to `words`. */
  private withAliases(
    changes: readonly (DefinitionChange | FileChange)[],
    names: SearchName[],
    words: Set<string>,
  ): string[] {
    // If a definition is gone, the re-export itself is the broken use.
    let followed = changes.flatMap((each) =>
      "aspects" in each && each.after.length > 0 && !each.owner ? each.definition.name : [],
    );
    for (;;) {
      const files = this.allFiles(names, words);
      const aliases = aliasesIn(this, files, followed).filter(({ word }) => !words.has(word));
      if (aliases.length === 0) return files;
      names.push(...aliases);
      followed = aliases.map(({ word }) => word);
      for (const word of followed) words.add(word);
    }
  }

  private allFiles(names: SearchName[], words: ReadonlySet<string>): string[] {
    if (words.size > LIMITS.names) {
      const cause = `${words.size} names changed, and it follows ${LIMITS.names}. ${FEWER_FILES}`;
      this.stop([...this.byPath.keys()], cause);
      return [];
    }
    const found = this.once(`candidates ${[...words]}`, () =>
      allCandidates(this, this.files, names),
    );
    if (!found) return [];
    for (const [word, paths] of found.byWord) this.holders.set(word, paths);
    this.skip(
      found.withoutRules,
      "A name that changed stands there, and CodeLens has no rules for this kind of file.",
    );
    this.stop(found.leftOut, TOO_MANY_HITS);
    this.needs(found.files);
    return found.files;
  }
}
