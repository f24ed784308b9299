import { InputError } from "@codelens/git";
import { scopeOf } from "../../facts/facts.js";
import type { View } from "./view.js";

export interface MapInput {
  path?: string;
  /** Files. */
  limit?: number;
  all?: boolean;
}

const MAX_SYMBOLS_PER_FILE = 200;
const MAX_SYMBOLS = 1500;

/** The symbols of a file, or of the files in a folder. */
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

  const files = [];
  let [truncated, room] = [false, MAX_SYMBOLS];
  const depthOf = (each: string) => each.split("/").length;
  for (const each of paths.sort((a, b) => depthOf(a) - depthOf(b))) {
    const wanted = view
      .definitions(each)
      .filter(({ exported, isLocal, kind }) =>
        all ? !isLocal || kind !== "method" : exported && kind !== "field",
      );
    if (wanted.length === 0 && !one) continue;
    if (files.length >= limit || room <= 0) {
      truncated = true;
      break;
    }
    const symbols = wanted.slice(0, one ? MAX_SYMBOLS : MAX_SYMBOLS_PER_FILE).map((definition) => {
      const { name, kind, signature, startLine, endLine, exported } = definition;
      const scope = scopeOf(definition);
      return { name, ...(scope && { scope }), kind, signature, startLine, endLine, exported };
    });
    room -= symbols.length;
    const omittedSymbols = wanted.length - symbols.length;
    truncated ||= omittedSymbols > 0;
    files.push({ path: each, symbols, ...(omittedSymbols > 0 && { omittedSymbols }) });
  }
  return { files, fileCount: files.length, truncated };
}
