import { colourCode } from "./colour-code.js";
import { all, one } from "./elements.js";
import { startFilters } from "./filters.js";
import { foldFile, goToFirst, startNavigation, step, trackPosition } from "./navigation.js";
import { recall, remember, restoreTheme, startThemeSwitch } from "./preferences.js";

// The script stands in the head, so these two take effect before anything is drawn.
document.documentElement.classList.add("has-script");
restoreTheme();

document.addEventListener("DOMContentLoaded", () => {
  startThemeSwitch();
  startNavigation(startFilters());
  startKeyboard();
  trackPosition();
  colourCode();
  traceReach();
  unfoldForPrinting();
});

/** Nothing can be unfolded on paper. */
function unfoldForPrinting(): void {
  let folded: HTMLDetailsElement[] = [];
  addEventListener("beforeprint", () => {
    folded = all("details:not([open])");
    for (const each of folded) each.open = true;
  });
  addEventListener("afterprint", () => {
    for (const each of folded) each.open = false;
  });
}

/** Pointing at a box in the picture fades all that it is not joined to. */
function traceReach(): void {
  const nodes = all<SVGElement>("[data-node]");
  const curves = all<SVGElement>("[data-ends]");
  const endsOf = (curve: SVGElement) => curve.dataset.ends?.split(" ") ?? [];
  const trace = (name?: string) => {
    const own = curves.filter((curve) => !name || endsOf(curve).includes(name));
    const joined = own.flatMap(endsOf);
    for (const curve of curves) curve.classList.toggle("faded", !own.includes(curve));
    for (const node of nodes)
      node.classList.toggle("faded", !joined.includes(node.dataset.node ?? ""));
  };
  for (const node of nodes) {
    node.addEventListener("pointerenter", () => trace(node.dataset.node));
    node.addEventListener("pointerleave", () => trace());
  }
}

function startKeyboard(): void {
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
