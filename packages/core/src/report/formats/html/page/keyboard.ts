import { all, one } from "./elements.js";
import type { Filters } from "./filters.js";
import { currentFile, foldFile, step } from "./navigation.js";
import { closeContents, openSearch } from "./panels.js";
import { recall, remember } from "./preferences.js";

/** A place of a problem stands in for it where the filters hide the file that tells it. */
const PROBLEMS = ".finding, .effect.stand-in";

export function startKeyboard(filters: Filters): void {
  const help = one<HTMLDialogElement>("#help");
  const search = one<HTMLInputElement>("#search");
  // Speech input types single letters by accident, so the keys can be turned off.
  const useKeys = one<HTMLInputElement>("#use-keys");
  useKeys.checked = recall("keys") !== "false";
  useKeys.addEventListener("change", () => remember("keys", String(useKeys.checked)));
  one("#show-help").addEventListener("click", () => help.showModal());
  one("#close-help").addEventListener("click", () => help.close());

  const letters: Record<string, () => void> = {
    j: () => step(PROBLEMS, 1),
    k: () => step(PROBLEMS, -1),
    n: () => step(".file", 1),
    p: () => step(".file", -1),
    x: foldFile,
    o: () => filters.isolate(currentFile()),
    f: () => all('[name="only-problems"]')[0]?.click(),
    t: () => one("#theme").click(),
    "/": openSearch,
    "?": () => help.showModal(),
  };
  function actionOf({ key, shiftKey, target }: KeyboardEvent) {
    const isInSearch = target === search;
    if (key === "Escape") return () => closeContents() || filters.endSearch();
    if (key !== "Enter") return !isInSearch && useKeys.checked ? letters[key] : undefined;
    const hasOwnUse = (target as Element).closest("a, button, summary, input, select");
    const isNext = isInSearch || (search.value && !hasOwnUse);
    return isNext ? () => filters.stepMatch(shiftKey ? -1 : 1, true) : undefined;
  }
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || help.open) return;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
