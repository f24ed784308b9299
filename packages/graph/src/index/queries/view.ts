import { hash } from "node:crypto";
import { isAbsolute, relative } from "node:path";
import { append } from "@codelens/findings/lists";
import { InputError } from "@codelens/git";
import type { Definition, Use } from "../../facts/facts.js";
import type { Link } from "../../resolve/links.js";
import { baseName, joinPath } from "../../resolve/paths.js";
import {
  blobsDefining,
  blobsWithTerm,
  type ChunkMatch,
  matchChunks,
  outlineOf,
  spansOf,
  usesOf,
} from "../store/blobs.js";
import { arcsOfView, linksOf } from "../store/links.js";
import type { Database } from "../store/sqlite.js";
import { type FileRow, filesOf, type ViewRow } from "../store/views.js";
import { readText } from "../worktree/read-file.js";
import type { Place } from "../worktree/scan.js";
import { FileGraph } from "./file-graph.js";

/** Files whose details are kept between queries. */
const MAX_REMEMBERED = 3000;

/** One revision of a branch's index, read as queries need it. Use it inside a read transaction. */
export class View {
  readonly files: Map<string, FileRow>;
  private readonly pathsOfBlob = new Map<number, string[]>();
  private readonly details = new Map<string, unknown>();
  private readonly derived = new Map<(view: View) => unknown, unknown>();

  constructor(
    readonly database: Database,
    readonly row: ViewRow,
    private readonly redact: Place["redact"],
  ) {
    this.files = filesOf(database, row.id);
    for (const [path, { blob }] of this.files) if (blob) append(this.pathsOfBlob, blob.id, path);
  }

  /** Something computed once from the whole view. */
  derive<T>(compute: (view: View) => T): T {
    if (!this.derived.has(compute)) this.derived.set(compute, compute(this));
    return this.derived.get(compute) as T;
  }

  get graph(): FileGraph {
    return this.derive(graphOf);
  }

  definitions(path: string): Definition[] {
    const blob = this.files.get(path)?.blob;
    if (!blob) return [];
    return this.remember(`definitions ${blob.id}`, () =>
      outlineOf(this.database, blob.id).definitions.filter(({ kind }) => kind !== "extension"),
    );
  }

  /** As the file writes them, whether or not they resolve. */
  uses(path: string): Use[] {
    const blob = this.files.get(path)?.blob;
    return blob ? this.remember(`uses ${blob.id}`, () => usesOf(this.database, blob.id)) : [];
  }

  links(path: string): Link[] {
    const id = this.files.get(path)?.links;
    return id ? this.remember(`links ${id}`, () => linksOf(this.database, id)) : [];
  }

  spans(path: string): [startLine: number, endLine: number][] {
    const blob = this.files.get(path)?.blob;
    return blob ? this.remember(`spans ${blob.id}`, () => spansOf(this.database, blob.id)) : [];
  }

  /** Letter case is ignored. */
  defining(name: string): string[] {
    return blobsDefining(this.database, name)
      .flatMap((blob) => this.pathsOfBlob.get(blob) ?? [])
      .sort();
  }

  containing(term: string): string[] {
    return this.remember(`term ${term}`, () =>
      blobsWithTerm(this.database, term).flatMap((blob) => this.pathsOfBlob.get(blob) ?? []),
    );
  }

  match(
    terms: string[],
    limit: number,
    accepts: (path: string) => boolean,
  ): (ChunkMatch & { path: string })[] {
    const pathsOf = (blob: number) => this.pathsOfBlob.get(blob)?.filter(accepts) ?? [];
    const matches = matchChunks(this.database, terms, limit, (blob) => pathsOf(blob).length > 0);
    return matches.flatMap((match) => pathsOf(match.blob).map((path) => ({ ...match, path })));
  }

  /** From disk, since the index keeps no text. It may hold secrets, so show only `lines`. */
  rawText(path: string): string {
    return readText(this.row.worktree, path) ?? "";
  }

  lines(path: string): string[] {
    const text = this.rawText(path);
    const redacted = this.remember(`redacted ${hash("sha1", text)} ${path}`, () => {
      const result = this.redact(text, path);
      return result === text ? undefined : result;
    });
    return (redacted ?? text).split(/\r?\n/);
  }

  /** A typed path in the index's form. It need not exist. */
  normalize(typed: string): string {
    if (this.files.has(typed)) return typed;
    return relativePath(this.row.worktree, typed.trim().replace(/^rel:/, ""));
  }

  /** The indexed file that a typed path means, whatever its letter case. */
  find(typed: string): string | undefined {
    const path = this.normalize(typed);
    if (this.files.has(path)) return path;
    const alike = [...this.files.keys()].filter(
      (each) => each.toLowerCase() === path.toLowerCase(),
    );
    return alike.length === 1 ? alike[0] : undefined;
  }

  require(typed: string): string {
    const path = this.find(typed);
    if (path) return path;
    const name = baseName(this.normalize(typed)).toLowerCase();
    const alike = [...this.files.keys()]
      .filter((each) => baseName(each).toLowerCase() === name)
      .slice(0, 5);
    const advice =
      alike.length > 0
        ? `Did you mean ${alike.join(" or ")}?`
        : "Give a file's path from the repository's root; ignored, generated, encrypted and key files are left out.";
    throw InputError.usage(`${typed} is not an indexed file. ${advice}`);
  }

  private remember<T>(key: string, load: () => T): T {
    if (!this.details.has(key)) {
      if (this.details.size >= MAX_REMEMBERED) this.details.clear();
      this.details.set(key, load());
    }
    return this.details.get(key) as T;
  }
}

/** A path that a user typed, absolute or with backslashes, as a POSIX path from the root. */
export const relativePath = (root: string, typed: string) =>
  joinPath((isAbsolute(typed) ? relative(root, typed) : typed).replaceAll("\\", "/"));

const graphOf = ({ database, row, files }: View) =>
  new FileGraph([...files.keys()], arcsOfView(database, row.id));
