import { startCopyButtons } from "./copy.js";
import { all } from "./elements.js";
import { startFilters } from "./filters.js";
import { startHistory } from "./history.js";
import { startKeyboard } from "./keyboard.js";
import { startMarks } from "./marks.js";
import { trackPosition } from "./navigation.js";
import { startPanels } from "./panels.js";
import { restoreTheme, startThemeSwitch } from "./preferences.js";
import { startViewport } from "./viewport.js";

// The script stands in the head, so these two take effect before anything is drawn.
document.documentElement.classList.add("has-script");
restoreTheme();

document.addEventListener("DOMContentLoaded", () => {
  startThemeSwitch();
  startViewport();
  startPanels();
  const filters = startFilters(startMarks());
  startKeyboard(filters);
  startHistory(filters);
  startCopyButtons();
  trackPosition();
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
