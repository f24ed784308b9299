import { InputError } from "@codelens/git";
import { isMigration } from "@codelens/git/paths";
import { scopeOf } from "../../facts/facts.js";
import { isCode, isProductCode } from "./file-graph.js";
import type { View } from "./view.js";

export interface MapInput {
  path?: string;
  /** Files. */
  limit?: number;
  all?: boolean;
}

/** The symbols of a file, or of the files in a folder: product code first, from the top down. */
export function map(view: View, { path = "", limit = 50, all = false }: MapInput) {
  const one = view.find(path);
  const folder = view.normalize(path).toLowerCase();
  const paths = one
    ? [one]
    : [...view.files.keys()].filter(
        (each) => !folder || each.toLowerCase().startsWith(`${folder}/`),
      );
  if (paths.length === 0 && folder)
    throw InputError.usage(
      `${path} is no indexed file or folder. Give a path from the repository's root.`,
    );

  const depthOf = (each: string) => each.split("/").length;
  const isMain = (each: string) => Number(isProductCode(each) && !isMigration(each));
  const wantedIn = (each: string) =>
    view
      .definitions(each)
      .filter(({ exported, isLocal, kind }) =>
        all ? !isLocal || kind !== "method" : exported && kind !== "field",
      );
  const outlined = paths
    .filter((each) => one || (isCode(each) && wantedIn(each).length > 0))
    .sort((a, b) => isMain(b) - isMain(a) || depthOf(a) - depthOf(b));
  const files = outlined.slice(0, limit).map((each) => ({
    path: each,
    symbols: wantedIn(each).map((definition) => {
      const { name, kind, signature, startLine, endLine, exported } = definition;
      const scope = scopeOf(definition);
      return { name, ...(scope && { scope }), kind, signature, startLine, endLine, exported };
    }),
  }));
  const omitted = outlined.length - files.length;
  return {
    files,
    fileCount: files.length,
    truncated: omitted > 0,
    ...(omitted > 0 && { omitted }),
  };
}
