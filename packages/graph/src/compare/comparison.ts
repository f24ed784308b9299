import type { GraphFinding } from "@codelens/findings";
import type { Change, ChangedFile } from "@codelens/git";
import { vendoredIn, whyWithheld } from "@codelens/git/files";
import { isTest } from "@codelens/git/paths";
import type { Facts } from "../facts/facts.js";
import { languageOf } from "../languages/languages.js";
import type { Snapshot } from "../resolve/snapshot.js";
import { isLeftOut } from "../text/file-kinds.js";
import { allCandidates, firstLinesHolding, nearestCandidates } from "./candidates.js";
import type { DefinitionChange } from "./definition-changes.js";
import { compareFiles, type FileChange } from "./file-changes.js";
import { FileStore } from "./file-store.js";
import { FEWER_FILES, LIMITS } from "./limits.js";
import type { ParseCache } from "./parse-cache.js";
import { evaluate, Pass } from "./pass.js";
import { namesOfDefinition, namesOfFile } from "./search-names.js";
import { type Use, usesIn } from "./uses.js";

/** How many edited definitions are followed to their users and tests. */
const MAX_FOLLOWED = 200;

/** A check reads a comparison, notes there what it leaves out, and returns what it finds. */
export interface Check<Finding = Omit<GraphFinding, "rule">> {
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
  /** The side on which the uses resolve. */
  now: Snapshot;
}

type Note = { files: string[]; reason: string };

/** Compares the two sides of a change, and gives a way to run queries on the result. */
export function openComparison(
  change: Change,
  parser: ParseCache,
  { signal, isIgnored = () => false }: { signal?: AbortSignal; isIgnored?(path: string): boolean },
): Query {
  const store = new FileStore(change, parser, signal);
  // Nearly every query needs the list of files, and git is idle while these are parsed.
  if (change.files.some(({ path }) => languageOf(path))) store.list();
  // No finding may name a definition in code that is never shown, or is a copy of another project.
  const files = vendoredIn(
    change,
    change.files.map(({ path }) => path),
  ).then((isVendored) => {
    const own = change.files.filter(
      (file) =>
        !whyWithheld(file) && (file.attributes?.vendored === false || !isVendored(file.path)),
    );
    return evaluate(
      (memo) => new Pass(store, memo),
      (pass) => [own, compareFiles(pass, own)] as const,
    );
  });
  return async (query) => {
    const [own, changed] = await files;
    return evaluate((memo) => new Comparison(store, memo, own, changed, isIgnored), query);
  };
}

/** What changed about each file and definition, and who uses it. */
export class Comparison extends Pass {
  /** What the query has no rules for. */
  readonly unchecked: Note[] = [];
  /** What it should have covered, and could not. */
  readonly gaps: Note[] = [];
  readonly change: Change;
  private readonly byPath: Map<string, FileChange>;

  constructor(
    store: FileStore,
    memo: Map<string, unknown>,
    /** The changed files of every kind that are the project's own, and may be shown. */
    readonly ownFiles: readonly ChangedFile[],
    /** Those of them that are code in a language with a parser. */
    readonly files: readonly FileChange[],
    /** The files that no grouped finding should list. */
    readonly isIgnored: (path: string) => boolean,
  ) {
    super(store, memo);
    this.change = store.change;
    this.byPath = new Map(files.map((file) => [file.path, file]));
  }

  fileOf({ path }: DefinitionChange): FileChange {
    return this.byPath.get(path) as FileChange;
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
    let files: string[] = [];
    let { now } = this;
    if (sample) {
      const wordOf = new Map(
        changes.flatMap((each, at) =>
          "aspects" in each && names[at]?.[0] ? [[each, names[at][0].word]] : [],
        ),
      );
      const nearest = nearestCandidates(this, wordOf);
      files = nearest.slice(0, sample.maxFiles);
      const all = [...wordOf.keys()];
      const wanted = all.flatMap((each) =>
        [wordOf.get(each) ?? [], each.definition.qualified.split(".").slice(-2, -1)].flat(),
      );
      now = this.excerpts("uses", {
        known: this.wholeFacts(),
        first: files,
        maxChars: sample.maxChars,
        linesOf: (path, text) => [
          ...firstLinesHolding(path, text, wanted),
          ...all.flatMap((each) => (each.path === path ? each.definition.startLine : [])),
        ],
      });
      now.isCut ||= nearest.length > files.length;
    } else if (words.size > LIMITS.names) {
      const cause = `${words.size} names changed, and it follows ${LIMITS.names}. ${FEWER_FILES}`;
      this.stop(
        changes.map(({ path }) => path),
        cause,
      );
    } else if (words.size > 0) {
      const found = this.once(`candidates ${[...words]}`, () =>
        allCandidates(this, this.files, names.flat()),
      );
      files = found?.files ?? [];
      this.skip(
        found?.withoutRules ?? [],
        "A name that changed stands there, and CodeLens has no rules for this kind of file.",
      );
      this.stop(
        found?.leftOut ?? [],
        "a name that changed stands in more code than a review parses.",
      );
      this.needs(files);
    }
    const uses = files.flatMap((path) =>
      usesIn(now, path, words, { old: () => this.old, oldPath: this.oldPathOf(path) }),
    );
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
      const { text, facts, fault } = changed?.fault
        ? { ...changed, text: "", facts: undefined }
        : this.parse(side, path);
      if (fault) this.stop([path], fault);
      else if (facts ? facts.issue : text)
        this.skip(
          [path],
          "The code is minified, has a syntax error, or has a form that the parser does not know.",
        );
    }
  }
}
