import type { ChangedFile } from "@codelens/git";
import { isTest } from "@codelens/git/paths";
import type { Definition } from "../facts/facts.js";
import { isLeftOut } from "../facts/file-kinds.js";
import type { Language } from "../resolve/language.js";
import { baseName, joinPath } from "../resolve/paths.js";
import type { Snapshot } from "../resolve/snapshot.js";
import type { Entity } from "../resolve/values.js";

/** How one ecosystem says what its packages offer. */
export interface PublicApi {
  isSource(path: string): boolean;
  /** The packages that the change touches, each with what it lost. */
  packages(comparison: ApiComparison): Package[];
  /** Whether a file that is no source changes what can be imported. */
  changesEntryPoints?(path: string, texts: () => [old: string, now: string]): boolean;
  /** What a file stopped offering to users. `names` are the exports that it lost, which is the default. */
  lostExports?(file: {
    path: string;
    names: string[];
    isMoved: boolean;
    texts: [old: string, now: string];
  }): string[];
  /** Says how a definition's declared types became narrower, where its parameter list still fits. */
  narrowedTypes(old: Definition, now: Definition): string | undefined;
  /** Whether overloads are only for type checkers, so that a call has to fit the body. */
  ignoresOverloads?: boolean;
  /** Whether a definition's documentation follows its heading. */
  hasDocstrings?: boolean;
  /** Matches the heading of a type that inherits only some members of its base. */
  filteredBase?: RegExp;
  /** Whether a member may be supplied in a way that its facts do not show. */
  mayGenerateMember?(now: Snapshot, type: Entity, name: string, members: Members): boolean;
  /** The members that a type gained, where that breaks its users. */
  breakingAdditions?(comparison: ApiComparison, change: TypeChange): Loss[];
}

export type Members = Map<string, Entity[]>;

export interface TypeChange {
  oldType: Entity;
  before: Members;
  after: Members;
  subject: Subject;
  about(member: string): Subject;
}

export interface ApiComparison {
  api: PublicApi;
  filesWith(words: string[], extensions: string[]): Map<string, string[]>;
  old: Snapshot;
  now: Snapshot;
  files: readonly ChangedFile[];
  /** The files that lost something, by their old paths. */
  touched: ReadonlySet<string>;
  /** The top-level names under which they lost it. */
  words: ReadonlySet<string>;
}

/** Something that is released under a version. */
export interface Package {
  name: string;
  /** Its path on the new side. */
  manifest: string;
  oldVersion?: string;
  newVersion?: string;
  /** Set where the versions do not follow semver. */
  release?: Release;
  losses: Loss[];
}

export interface Release {
  bump: "major" | "minor";
  isBumped: boolean;
  /** A sentence on the version that has to carry the change. */
  advice: string;
}

/** One thing that a package's users could rely on, and no longer can. */
export interface Loss {
  kind: "entry" | "export" | "member" | "narrowed";
  /** As users spell it, from the entry point on. */
  symbol: string;
  /** The entry point, as it is imported. */
  entry: string;
  /** Completes a sentence that starts with the symbol. */
  problem: string;
  detail?: string;
  /** Why a call that fitted no longer does. */
  example?: string;
  isInherited?: boolean;
  /** The same for one loss through several entry points or subclasses. */
  identity: string;
  /** Where to report it, best first. */
  places: Place[];
}

/** `line` counts on the new side. Without it, `path` is an old path, and `oldLine` or `word` finds the removed line. */
export interface Place {
  path: string;
  line?: number;
  oldLine?: number;
  word?: string;
}

/** A symbol under comparison. */
export type Subject = Pick<Loss, "symbol" | "entry" | "isInherited">;

export function entryRemoved(entry: string, places: Place[] = []): Loss {
  const problem = "can no longer be imported";
  return { kind: "entry", symbol: entry, entry, problem, identity: entry, places };
}

export const placeOf = ({ file, definition }: Entity): Place => ({
  path: file.path,
  line: definition.startLine,
});

const SAMPLES =
  /(^|\/)_*(examples?|samples?|demos?|playgrounds?|bench(marks?)?|templates?(-[^/]*)?|docs?)_*\//i;

/** Whether a package whose manifest is here is an example or a test fixture. */
export const isSample = (path: string) => SAMPLES.test(path) || !isShipped(path);

const DEPLOYMENT =
  /^(Dockerfile(\.\w+)?|Containerfile|(docker-)?compose\.ya?ml|Procfile|fly\.toml|\.goreleaser\.ya?ml)$/;

/** Whether a folder says how to run or ship it as a program. A library may too, so this is never the only sign. */
export const isDeployed = ({ project }: Snapshot, folder: string) =>
  ["", "docker", "deploy", "scripts"]
    .flatMap((each) => project.pathsIn(joinPath(folder, each)))
    .some((path) => DEPLOYMENT.test(baseName(path)));

export const isShipped = (path: string) => !isTest(path) && !isLeftOut(path);

/** Whether its name and modifiers make it public. */
export function looksPublic(
  { syntax, publicSpecialNames }: Language,
  definition: Definition,
): boolean {
  const { name, kind, signature, isLocal } = definition;
  const isHidden = name.startsWith("_") && !publicSpecialNames?.test(name);
  return (
    !isLocal &&
    !isHidden &&
    /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name) &&
    syntax.isPublic({ name, kind, signature })
  );
}

const INTERNAL_TAG = /@(internal|private|hidden|ignore|experimental|alpha|beta)\b|:meta private:/;
const COMMENT_LINE = /^\s*(\/\/|\/?\*|@|#)/;

/** Whether its documentation says that it is not covered by the package's version. */
export function isMarkedInternal(
  { old, api }: ApiComparison,
  { file, definition }: Entity,
): boolean {
  const lines = old.lines(file.path);
  const { startLine, endLine, kind } = definition;
  let first = startLine - 1;
  while (COMMENT_LINE.test(lines[first - 1] ?? "")) first--;
  const last = api.hasDocstrings && kind !== "class" ? endLine : startLine;
  return INTERNAL_TAG.test(lines.slice(first, last).join("\n"));
}
