import { printableLine } from "@codelens/core/report";
import { listSome } from "@codelens/findings";
import { paragraph, type Style, wrap } from "./style.js";

const MOST_NAMED = 8;

/** One line for each reason, naming the files that it applies to. */
export function renderByReason(files: { path: string; reason?: string }[], style: Style): string[] {
  const groups = new Map<string, string[]>();
  for (const { path, reason = "" } of files) {
    if (!groups.get(reason)?.push(path)) groups.set(reason, [path]);
  }
  return [...groups].map(([reason, paths]) =>
    wrap(style, `- ${namePaths(paths)} ${style.colors.dim(`(${paragraph(reason)})`)}`, 2),
  );
}

export function namePaths(paths: string[]): string {
  return listSome(paths.map(printableLine), MOST_NAMED);
}
