import { all, one } from "./elements.js";
import { foldFile, goToFirst, step } from "./navigation.js";
import { recall, remember } from "./preferences.js";

export function startKeyboard(): void {
  const help = one<HTMLDialogElement>("#help");
  const search = one<HTMLInputElement>("#search");
  // Speech input types single letters by accident, so the keys can be turned off.
  const useKeys = one<HTMLInputElement>("#use-keys");
  useKeys.checked = recall("keys") !== "false";
  useKeys.addEventListener("change", () => remember("keys", String(useKeys.checked)));
  one("#show-help").addEventListener("click", () => help.showModal());
  one("#close-help").addEventListener("click", () => help.close());

  const leaveSearch = () => {
    search.value = "";
    search.dispatchEvent(new Event("input", { bubbles: true }));
    search.blur();
  };
  const inSearch: Record<string, () => void> = {
    Escape: leaveSearch,
    Enter: goToFirst,
  };
  const elsewhere: Record<string, () => void> = {
    j: () => step(".finding", 1),
    k: () => step(".finding", -1),
    n: () => step(".file", 1),
    p: () => step(".file", -1),
    x: foldFile,
    f: () => all('[name="only-findings"]')[0]?.click(),
    t: () => one("#theme").click(),
    "/": () => search.focus(),
    "?": () => help.showModal(),
    Escape: leaveSearch,
  };
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || help.open) return;
    const actions = event.target === search ? inSearch : useKeys.checked ? elsewhere : {};
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
