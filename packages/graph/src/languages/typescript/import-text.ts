import { posix } from "node:path";
import { byAnalogy, folderOf, foldersAbove, joinPath } from "../../resolve/paths.js";
import type { Project } from "../../resolve/project.js";
import type { LostImport, Move, ReferenceRules } from "../../resolve/reference-rules.js";
import { aliasTargets } from "./imports.js";
import { isUnlisted } from "./packages.js";

export function isOwnModule({ old, now: { project }, specifier, was, site }: LostImport): boolean {
  const { path } = site.file;
  if (/^(\.|[@~]{1,2}\/|#|\$lib\b)/.test(specifier)) return true;
  if (isUnlisted(specifier, path, project) && !isUnlisted(specifier, path, old.project))
    return true;
  // A pattern in `tsconfig.json` still leads to where the file was, below a folder that is still there.
  const below = /^(?:@[^/]+\/)?[^/]+\/(.+)/.exec(specifier)?.[1];
  return [...aliasTargets(specifier, path, project)].some(
    (target) =>
      below &&
      target.endsWith(`/${below}`) &&
      was.startsWith(target.replace(/\.[cm]?jsx?$/, "")) &&
      project.hasFolder(folderOf(target.slice(0, -below.length))),
  );
}

export const imports: ReferenceRules["imports"] = {
  specifiers,
  lists: {
    forms: [
      /[ \t]*(?:import|export)(?: type)?(?<head> [\w$]+,)?\s*\{(?<list>[^{}]*)\}\s*from\s*["'](?<specifier>[^"'\n]+)["'];?(?= *$)/dmy,
      /[ \t]*(?:const|let|var)\s*\{(?<list>[^{}=.]*)\}\s*=\s*(?<require>require)\(["'](?<specifier>[^"'\n]+)["']\);?(?= *$)/dmy,
    ],
    comment: /(?<![:\w])\/\/.*|\/\*.*?\*\//g,
  },
};

function specifiers(
  { specifier: written, was, target }: Move,
  from: string,
  project: Project,
): string[] {
  const [, loaders = "", specifier = "", query = ""] = /^(.*!)?([^?]*)(.*)$/.exec(written) ?? [];
  const extension =
    /\.[cm]?[jt]sx?$/.exec(specifier)?.[0] ??
    (was.endsWith(posix.extname(specifier)) ? posix.extname(specifier) : "");
  const stemOf = (path: string) =>
    path.replace(extension ? /\.\w+$/ : /(\/index)?(\.d)?\.\w+$/, "");
  const packageOf = (path: string) =>
    foldersAbove(path).find((folder) => project.has(joinPath(folder, "package.json")));
  const isRelative = specifier.startsWith(".");
  const bare = specifier.slice(0, specifier.length - extension.length);
  const stems = isRelative ? [] : byAnalogy(bare, stemOf(was), stemOf(target));
  // A path into another package would go around its entry points.
  if (
    packageOf(from) === packageOf(target) ||
    (isRelative && packageOf(was) === packageOf(target))
  ) {
    const path = posix.relative(`/${folderOf(from)}`, `/${stemOf(target)}`) || ".";
    stems.push(/^\.\.?(\/|$)/.test(path) ? path : `./${path}`);
  }
  return stems
    .flatMap((stem) => [stem + extension, stem + posix.extname(target)])
    .map((path) => loaders + path + query);
}
