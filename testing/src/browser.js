import axe from "axe-core";
import { chromium } from "playwright-core";
import { findBrowser } from "./find-browser.js";

/** Starts an installed browser, with no window. None is ever downloaded. */
export function launchBrowser() {
  const executablePath = findBrowser();
  if (!executablePath)
    throw new Error("No browser was found. Install Chromium or Chrome, or set CHROME_PATH to one.");
  return chromium.launch({ executablePath });
}

/** What axe-core finds wrong with a page, one line for each element. */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run({ preload: false, rules: { "target-size": { enabled: true } } }),
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
}
