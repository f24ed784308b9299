import { joinPath } from "../../resolve/paths.js";
import type { Project } from "../../resolve/project.js";
import { escaped } from "../../resolve/word-pattern.js";

interface Request {
  name: string;
  range: string;
  /** Of the workspace's package of that name. */
  version: unknown;
}

/** Whether a package manager gives the workspace's own package for a range, and not a published one. */
export function isLinked(
  { name, range, version }: Request,
  { root, manifest }: { root: string; manifest: Partial<Record<string, unknown>> },
  project: Project,
): boolean {
  const textOf = (file: string) => project.settings(joinPath(root, file), String);
  const pnpm = textOf("pnpm-workspace.yaml");
  const overrides = JSON.stringify([manifest.overrides, manifest.resolutions, manifest.pnpm]);
  const toWorkspace = new RegExp(`["'\\s]${escaped(name)}["']?: *["']?(workspace|link|file):`);
  if (toWorkspace.test(`${overrides} ${pnpm}`)) return true;
  if (/^(catalog|git|github|https?)\b/.test(range) || excludes(range, version)) return false;
  if (pnpm === undefined)
    return !/^enableTransparentWorkspaces: *false/m.test(textOf(".yarnrc.yml") ?? "");
  // Since version 9, pnpm links only what is asked for with `workspace:`. An `.npmrc` is private, and may say otherwise.
  return (
    /^linkWorkspacePackages: *["']?(true|deep)/m.test(pnpm) ||
    /^pnpm@[1-8]\./.test(String(manifest.packageManager)) ||
    project.has(joinPath(root, ".npmrc")) ||
    range === "*"
  );
}

/** Whether a version surely lies outside a range. It knows the plain forms, which spares each review loading semver. */
export function excludes(range: string, version: unknown): boolean {
  const [, operator, numbers, tag] =
    /^([~^]?)[=v]?(\d+(?:\.\d+){0,2})(?:\.[x*])*(-\S+)?$/.exec(range) ?? [];
  const actual = /^\d+\.\d+\.\d+/.exec(String(version))?.[0].split(".").map(Number);
  if (!numbers || !actual) return false;
  if (!operator && tag) return range !== version;
  const least = numbers.split(".").map(Number);
  const fixed =
    operator === "^" ? least.findIndex(Boolean) + 1 || least.length : operator === "~" ? 2 : 3;
  const differs = least.findIndex((part, place) => part !== actual[place]);
  return differs >= 0 && (differs < fixed || (actual[differs] ?? 0) < (least[differs] ?? 0));
}
