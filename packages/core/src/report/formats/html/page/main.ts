import { colourCode } from "./colour-code.js";
import { startFilters } from "./filters.js";
import { startKeyboard } from "./keyboard.js";
import { startNavigation } from "./navigation.js";
import { unfoldForPrinting } from "./printing.js";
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
