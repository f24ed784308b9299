import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { onCleanUp, scratchFolder } from "@codelens/testing";
import { launchBrowser } from "@codelens/testing/browser";
import { afterAll, beforeAll } from "vitest";

export const NARROW = { width: 360, height: 700 };

/** Starts a browser for a file of tests. Gives the function that opens a review's page. */
export function reader(makePage: () => Promise<string>) {
  let browser: Awaited<ReturnType<typeof launchBrowser>>;
  let original: string;
  beforeAll(async () => {
    [browser, original] = await Promise.all([launchBrowser(), makePage()]);
  });
  afterAll(() => browser?.close());

  /** From a file, as its reader would. `noise` gets its errors and its requests. */
  return async function open({
    source = original,
    edit = (text: string) => text,
    hash = "",
    ...options
  } = {}) {
    const file = join(scratchFolder(), "review.html");
    writeFileSync(file, edit(source));
    const url = pathToFileURL(file).href;
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
    onCleanUp(() => page.close());
    const noise: string[] = [];
    page.on("console", (message) => noise.push(message.text()));
    page.on("pageerror", (error) => noise.push(error.message));
    page.on("request", (request) => request.url().startsWith(url) || noise.push(request.url()));
    await page.goto(url + hash);
    const shown = (selector: string) => page.locator(selector).filter({ visible: true });
    return {
      page,
      original,
      noise,
      shown,
      titles: () => shown(".finding h4").allTextContents(),
      paths: () => shown(".file h3").allTextContents(),
      focused: () => page.locator(":focus").locator("h3, h4").textContent(),
      press: async (...keys: string[]) => {
        for (const key of keys) await page.keyboard.press(key);
      },
    };
  };
}

/** Whether an element's middle is on the screen with nothing over it. */
export const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

/** How far below the top of the window an element is, once it has stopped moving. */
export const restingTop = (locator): Promise<number> =>
  locator.evaluate(async (element) => {
    let top = Number.NaN;
    for (let stillFrames = 0; stillFrames < 6; ) {
      await new Promise(requestAnimationFrame);
      const now = Math.round(element.getBoundingClientRect().top);
      stillFrames = now === top ? stillFrames + 1 : 0;
      top = now;
    }
    return top;
  });
