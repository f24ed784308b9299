import { extname } from "node:path";
import { groupBy } from "@codelens/findings/lists";
import type { ChangedFile } from "@codelens/git";
import type { Comparison } from "../../../compare/comparison.js";
import { isNowIgnored } from "../../../compare/ignored-files.js";
import { ENTRY_FILE, languageOf } from "../../../languages/languages.js";
import { baseName, folderOf, foldersAbove, joinPath } from "../../../resolve/paths.js";
import { type Form, fits, PAGE_TEXT } from "../text/forms.js";
import type { Name, NameKind } from "../text/name.js";
import type { Mention } from "../text/source.js";
import { mediumOf } from "../text/zones.js";

/** The files that a change deletes or moves. */
export const files: NameKind = {
  takenBy(file, comparison) {
    const path = leftPath(file, comparison);
    return path && !comparison.now.project.has(path) ? [toName(path, "file", file)] : [];
  },
};

/** The folders that it leaves empty. */
export const folders: NameKind = {
  takenBy: (file, comparison) =>
    foldersAbove(leftPath(file, comparison) ?? "")
      .filter((folder) => folder && !comparison.now.project.hasFolder(folder))
      .map((folder) => toName(folder, "folder", file)),
};

function leftPath({ status, path, oldPath }: ChangedFile, comparison: Comparison) {
  const left = status === "deleted" ? path : status === "renamed" ? oldPath : undefined;
  return left && !isNowIgnored(comparison, left) ? left : undefined;
}

/** As a template is named: with no extension, and without the mark of a partial. */
const bare = (path: string) =>
  path.replace(/(?<=[^/])\.[^/]*$/, "").replace(/(^|\/)_(?=[^/]*$)/, "$1");

function toName(path: string, noun: "file" | "folder", file: ChangedFile): Name {
  const rest = (file.oldPath ?? "").slice(path.length);
  const isMoved = file.status === "renamed" && file.path.endsWith(rest);
  const moved = isMoved ? file.path.slice(0, file.path.length - rest.length) : undefined;
  const [label, parent] = [baseName(bare(path)), baseName(folderOf(path))];
  const short = parent ? [..."/.\\"].map((mark) => parent + mark + label) : [];
  const renamed = moved && baseName(bare(moved));
  const isInPlace =
    renamed &&
    moved ===
      joinPath(
        folderOf(path),
        baseName(path).replace(label, () => renamed),
      );
  return {
    text: path,
    noun,
    label,
    path: file.oldPath ?? file.path,
    line: 1,
    words: [baseName(path), ...short],
    successor: moved ? { text: moved, label: isInPlace ? renamed : undefined } : undefined,
    roleOf(mention, comparison) {
      const written = pathAt(mention, path, noun === "folder");
      if (!written || isAmongExceptions(mention)) return undefined;
      const leadsTo = matcher(written, mention.source.path, noun === "folder");
      return leadsTo(path) && !namesakesOf(path, comparison).some(leadsTo) ? "uses" : undefined;
    },
  };
}

const NO_PATH: Form[] = [
  PAGE_TEXT,
  { zones: ["code"] },
  // Another host has other files.
  { before: /\w:\/\/[^\s"']*$/ },
  // It tests for the file, or makes it.
  {
    before: /(\s>>?|\s-[ofde]|--out\w*|\b(rm|touch|mkdir)( -\w+)?|exists\w*\()[\s="']+[^\s"']*$/i,
    files: /^(?!.*compose)/,
    after: /^(?!\S*\.ya?ml)/,
  },
];
const IMPORT: Form = { before: /\b(from|import|require)[\s("']+[^\s"']*$/ };
/** With no extension, what a link leads to is a route. */
const LINK: Form = {
  before: /\b(href|action|to|url|path|route)[=:(]\s*r?["'][^"']*$/i,
  after: /^(?![\w/-]*\.\w)/,
};

/** The path that a mention is part of, with slashes. Of a path through a folder, the part up to it. */
function pathAt(mention: Mention, path: string, isFolder: boolean): string | undefined {
  const { source, word, before, after } = mention;
  const isResolved =
    languageOf(source.path) &&
    fits(mention, IMPORT) &&
    !/^\S*\.(s?css|svg|png|jpe?g|json)\b/.test(word + after);
  if (isResolved || fits(mention, ...NO_PATH, LINK) || /^[-\w]/.test(after)) return undefined;
  const head = /[\w@~./\\-]*$/.exec(before)?.[0] ?? "";
  const tail = /^[\w./\\-]*\w/.exec(after)?.[0] ?? "";
  if (word !== baseName(path) && !/[/\\]/.test(word)) {
    // Dots go on into a package, or a module of a language that imports by them.
    const mayGoOn = isFolder || languageOf(path)?.language.syntax.listsExports === undefined;
    const isPath =
      mention.zone !== "expression" && (tail === "" || (mayGoOn && mediumOf(path) !== "markup"));
    return isPath ? (head + word).replaceAll(".", "/") : undefined;
  }
  const isPath = /[/\\]/.test(head + word + after.charAt(0)) || (!isFolder && word.includes("."));
  // Code imports the project's modules. One that it names with no folder is a file that it makes.
  const isMade =
    head === "" &&
    !isFolder &&
    source.medium === "code" &&
    extname(path) === extname(source.path) &&
    folderOf(path) !== folderOf(source.path);
  // Any folder may have an `index.js`, or get one.
  const isCommon = head === "" && ENTRY_FILE.test(word) && !path.startsWith(folderOf(source.path));
  if (!isPath || isMade || isCommon || (isFolder && /^\.\w/.test(tail))) return undefined;
  return (head + word + (isFolder ? "" : tail)).replace(/[\\/]+/g, "/");
}

const MAX_LIST_LINES = 50;

/** A list of what to leave out may name files that are not there. */
function isAmongExceptions({ source, line }: Mention): boolean {
  const lines = source.linesBetween(Math.max(1, line - MAX_LIST_LINES), line).split("\n");
  const heading = lines.findLast((each) => !/^\s*(- )?["']?[\w@.*/\\{}-]+["']?,?\s*$/.test(each));
  return /(exclude|ignore)\w*["']?\s*[:=]/i.test(heading ?? "");
}

/** Tells which files a written path may mean. Tools have roots of their own, so a file's may start at any folder. */
function matcher(written: string, from: string, isFolder: boolean): (path: string) => boolean {
  const near = joinPath(folderOf(from), written);
  const rest = written.replace(/^([@~]|\.+)?\/(\.+\/)*/, "");
  const startsAnywhere = !isFolder || (rest.includes("/") && !written.startsWith("/"));
  return (path) =>
    [path, bare(path), path.replace(/\.\w+$/, "")].some((each) =>
      startsAnywhere
        ? `/${each}`.endsWith(`/${rest}`) || each === near
        : !written.startsWith("/") && [near, rest].includes(each),
    );
}

/** The files and folders that could be meant in its place. */
function namesakesOf(path: string, comparison: Comparison): string[] {
  const stemOf = (each: string) => baseName(bare(each));
  const { paths: all } = comparison.now;
  const byStem = comparison.keep("paths by stem", () =>
    groupBy(new Set([...all, ...all.flatMap(foldersAbove)]), stemOf),
  );
  return byStem.get(stemOf(path)) ?? [];
}
