import type { ApiComparison, Loss } from "../../../api/public-api.js";
import { hasWord, wordPattern } from "../../../text/word-pattern.js";

const MAX_PAGES = 200;
const MAX_MODULES = 100;

const isManual = (path: string) =>
  /(^|\/)(docs?\/.*|readme)\.(md|rst)$/i.test(path) &&
  !/change|release|history|news|internal|contribut|migrat|deprecat/i.test(path);

/** Tells whether the project's manual presented a lost name, as it was before the change. */
export function documentedIn(
  { files, old, filesWith }: ApiComparison,
  losses: Loss[],
): (loss: Loss) => boolean {
  const modules = [...new Set(losses.map(({ entry }) => entry))].slice(0, MAX_MODULES);
  if (modules.length === 0) return () => false;
  const hits = [...filesWith(modules, ["md", "rst"]).values()].flat().sort();
  // The search saw the new side, from which the change may have struck the name.
  const edited = files.map(({ path, oldPath = path }) => oldPath);
  const paths = [...new Set([...edited, ...hits])].filter(isManual).slice(0, MAX_PAGES);
  const pages = paths.map((path) => old.text(path));

  return ({ entry, symbol }) => {
    const [module, name] = [wordPattern(entry), wordPattern(symbol.split(".")[0] ?? "")];
    const isNamed = new RegExp(
      [
        `${module}\\.${name}`,
        `from ${module} import .*${name}`,
        // Sphinx and mkdocstrings can present a whole module.
        `automodule:: ${module}\\s+:members:\\s*$`,
        `^::: ${module}\\s*$`,
      ].join("|"),
      "m",
    );
    const isCurrent = new RegExp(`module:: ${module}\\s*$`, "m");
    const isListed = new RegExp(`^\\.\\. (?:auto|py:)?\\w+:: ${name}`, "m");
    return pages.some(
      (page) =>
        hasWord(page, entry) &&
        (isNamed.test(page) || (isCurrent.test(page) && isListed.test(page))),
    );
  };
}
