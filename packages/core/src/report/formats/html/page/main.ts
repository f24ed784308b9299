import { colourCode } from "./colour-code.js";
import { all } from "./elements.js";
import { startFilters } from "./filters.js";
import { startKeyboard } from "./keyboard.js";
import { startNavigation } from "./navigation.js";
import { restoreTheme, startThemeSwitch } from "./theme.js";
import { traceReach } from "./trace-reach.js";
import { trackPosition } from "./track-position.js";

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
