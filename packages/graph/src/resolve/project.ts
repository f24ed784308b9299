import { append } from "@codelens/findings/lists";
import type { Outline } from "../facts/facts.js";
import { Inputs } from "./inputs.js";
import type { Language, Rules } from "./language.js";
import { type Listing, listingOf } from "./listing.js";
import { baseName } from "./paths.js";
import type { Entity, SourceFile } from "./values.js";

/** One version of a project's files. It may be a database, a commit or plain values. */
export interface Tree {
  /** Every file, relative to the root and POSIX. */
  paths: Iterable<string>;
  languageOf(path: string): { language: Language } | undefined;
  outline(path: string): Outline | undefined;
  /** Asked for settings files alone, such as `tsconfig.json`. */
  text(path: string): string | undefined;
  /** With `unindexed`, at least the files that have a definition of this name. */
  defining(name: string): Iterable<string>;
  /** The files that may define any name. */
  unindexed?: Iterable<string>;
}

/** A tree that records each look-up, so that after an edit only the dependent files are linked again. */
export class Project {
  private readonly listing: Listing;
  private readonly files = new Map<string, SourceFile | undefined>();
  private readonly indexes = new Map<Rules, Map<string, string[]>>();

  constructor(
    private readonly tree: Tree,
    readonly inputs = new Inputs(),
  ) {
    this.listing = listingOf(tree.paths);
  }

  languageOf(path: string): Language | undefined {
    return this.tree.languageOf(path)?.language;
  }

  has(path: string): boolean {
    this.inputs.note("listed", path);
    return this.listing.paths.has(path);
  }

  /** The first of these paths that exists. */
  moduleAmong(paths: string[]): { module: string } | undefined {
    const module = paths.find((path) => this.has(path));
    return module === undefined ? undefined : { module };
  }

  hasFolder(folder: string): boolean {
    this.inputs.note("listed", `${folder}/`);
    return this.listing.folders.has(folder);
  }

  pathsNamed(name: string): readonly string[] {
    this.inputs.note("named", name);
    return this.listing.named(name);
  }

  file(path: string): SourceFile | undefined {
    this.inputs.note("content", path);
    return this.load(path);
  }

  pathsIn(folder: string): readonly string[] {
    this.inputs.note("folder", folder);
    return this.listing.folders.get(folder) ?? [];
  }

  /** The source files directly in a folder. */
  filesIn(folder: string): SourceFile[] {
    return this.pathsIn(folder).flatMap((path) => this.load(path) ?? []);
  }

  /** A settings file, read once by `parse`. One that cannot be read counts as absent. */
  settings<T>(path: string, parse: (text: string) => T): T | undefined {
    return this.remember(`settings ${path}`, () => {
      this.inputs.note("settings", baseName(path));
      const text = this.listing.paths.has(path) ? this.tree.text(path) : undefined;
      if (text === undefined) return undefined;
      const known = this.listing.parsed.get(path);
      if (known?.text === text) return known.value as T;
      try {
        const value = parse(text);
        this.listing.parsed.set(path, { text, value });
        return value;
      } catch {
        return undefined;
      }
    });
  }

  /** The definitions of a name in the languages that share `rules`, less local ones. */
  definitionsNamed(name: string, rules: Rules): Entity[] {
    this.inputs.note("defines", name);
    const paths = new Set([...this.tree.defining(name), ...(this.indexOf(rules).get(name) ?? [])]);
    return [...paths]
      .sort()
      .flatMap((path) =>
        this.definitionsIn(path, rules).filter(
          ({ definition }) => definition.name === name && !definition.isLocal,
        ),
      );
  }

  remember<T>(key: string, compute: () => T): T | undefined {
    return this.inputs.remember(key, compute);
  }

  /** Which of the unindexed files define each name. */
  private indexOf(rules: Rules): Map<string, string[]> {
    const known = this.indexes.get(rules);
    if (known) return known;
    const index = new Map<string, string[]>();
    for (const path of this.tree.unindexed ?? [])
      for (const { definition } of this.definitionsIn(path, rules))
        append(index, definition.name, path);
    this.indexes.set(rules, index);
    return index;
  }

  private definitionsIn(path: string, rules: Rules): Entity[] {
    return (this.languageOf(path)?.rules === rules && this.load(path)?.all) || [];
  }

  private load(path: string): SourceFile | undefined {
    if (this.files.has(path)) return this.files.get(path);
    const language = this.listing.paths.has(path) ? this.languageOf(path) : undefined;
    const outline = language && this.tree.outline(path);
    const file: SourceFile | undefined = outline && {
      namespace: outline.namespace,
      definitions: outline.definitions,
      exports: outline.exports,
      wildcards: outline.wildcards,
      path,
      language,
      symbols: new Map(),
      all: [],
      exported: new Map(),
    };
    this.files.set(path, file);
    if (!file) return undefined;
    file.all = file.definitions
      .concat(outline?.anonymous ?? [])
      .map((definition, index) => ({ file, index, definition }));
    for (const symbol of file.all) {
      if (!symbol.definition.isLocal) append(file.symbols, symbol.definition.qualified, symbol);
    }
    for (const [name, chain] of file.exports) append(file.exported, name, chain);
    return file;
  }
}
