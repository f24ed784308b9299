import { createServer } from "node:http";
import { listen } from "@codelens/testing";
import { accessibilityFaults } from "@codelens/testing/browser";
import { describe, expect, it } from "vitest";
import { isInSight, NARROW, reader } from "./reader.js";
import { fullReview, HOSTILE, hostileReview } from "./reviews.js";

const TITLES = {
  secret: "GitHub token is hard-coded",
  broken: "shippingCost is no longer there",
  cart: "Prices are subtracted from sum",
  untested: "No test reaches deliveryCost",
  tail: "Stray output",
};

const open = reader(fullReview);

const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
const [LIGHT, DARK] = ["rgb(246, 247, 249)", "rgb(14, 16, 21)"];

describe("the page", () => {
  it("says first that it is incomplete, and makes no request and no error", async () => {
    const { page, noise, titles } = await open();
    expect(await page.locator("body").innerText()).toMatch(/^Incomplete review\./);
    expect(await page.title()).toMatch(/^Incomplete/);
    expect(await page.locator("#not-reviewed").textContent()).toMatch(/SAFETY.*src\/unread\.js/s);
    expect(await titles()).toEqual(Object.values(TITLES));
    expect(noise).toEqual([]);
  });

  it("puts a finding under its line, and colours code without changing it", async () => {
    const { page } = await open();
    const finding = page.locator(".finding", { hasText: TITLES.cart });
    await finding.scrollIntoViewIfNeeded();
    const line = finding.locator("xpath=preceding-sibling::*[1]");
    await expect
      .poll(() => line.locator(".token-keyword").allTextContents())
      .toEqual(["for", "const", "of"]);
    expect(await line.textContent()).toBe(
      '  for (const item of items) sum -= item.price ?? Number("0");',
    );
  });

  it("shows markup in code and in a model's words as text", async () => {
    const { page, noise } = await open({ source: await hostileReview() });
    expect(await page.locator(".row").textContent()).toBe(HOSTILE);
    expect(await page.locator(".finding h4").last().textContent()).toBe(HOSTILE);
    expect(await page.locator("body img, body script").count()).toBe(0);
    expect(await page.evaluate("window.ran")).toBeUndefined();
    expect(noise).toEqual([]);
  });

  it("would neither run nor fetch markup that got past the escaping", async () => {
    const requests: string[] = [];
    const url = await listen(
      createServer((request, response) => {
        requests.push(request.url);
        response.end();
      }),
    );
    const planted = `<script>window.ran=1</script><img src="${url}/a"><link rel="stylesheet" href="${url}/b">`;
    const { page, noise } = await open({
      edit: (source) => source.replace("<main>", `<main>${planted}`),
    });
    expect(noise.join()).toContain("Content Security Policy");
    expect(await page.evaluate("window.ran")).toBeUndefined();
    expect(requests).toEqual([]);
  });

  it("can be read with scripts off, and offers no control that would not work", async () => {
    const { page, shown, titles } = await open({ javaScriptEnabled: false });
    expect(await titles()).toEqual(Object.values(TITLES));
    expect(await shown("input, button").count()).toBe(0);
    await page.locator("#findings").getByText(TITLES.tail).click();
    await expect.poll(() => isInSight(page.locator(":target h4"))).toBe(true);
  });

  it("works in a sandboxed frame, which has no storage", async () => {
    const { page, noise, original } = await open({
      source: '<iframe sandbox="allow-scripts" width="1200">',
    });
    await page
      .locator("iframe")
      .evaluate((frame, source) => frame.setAttribute("srcdoc", source), original);
    const button = page.frameLocator("iframe").locator("#theme", { hasText: "system" });
    await button.click();
    expect(await page.frameLocator("iframe").locator("#theme").textContent()).toBe("Theme: dark");
    expect(noise).toEqual([]);
  });

  it("does not scroll sideways on a phone", async () => {
    const { page, shown } = await open({ viewport: NARROW });
    expect(await shown("#reach svg").getAttribute("class")).toBe("narrow");
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(NARROW.width);
    const widths = await page.locator(".file").evaluateAll((all) => all.map((f) => f.scrollWidth));
    expect(Math.max(...widths)).toBeLessThan(NARROW.width);
  });

  it("prints light and unfolded, with no controls", async () => {
    const { page, shown } = await open({ colorScheme: "dark" });
    await page.keyboard.press("t");
    await page.keyboard.press("t");
    await page.emulateMedia({ media: "print" });
    await page.evaluate('dispatchEvent(new Event("beforeprint"))');
    expect(await shown("nav, input, button, details:not([open])").count()).toBe(0);
    expect(await page.locator("h1").evaluate((h1) => getComputedStyle(h1).color)).toBe(
      "rgb(27, 31, 41)",
    );
    await page.evaluate('dispatchEvent(new Event("afterprint"))');
    expect(await page.locator(".file:not([open]) h3").allTextContents()).toEqual(["docs/old.md"]);
  });
});

describe("filters", () => {
  it("go by severity and source, and say what they hide", async () => {
    const { page, shown, titles, paths } = await open();
    await page.getByLabel("critical").uncheck();
    expect(await titles()).toEqual(Object.values(TITLES).slice(1));
    await page.getByLabel("Source").selectOption("model");
    expect(await titles()).toEqual([TITLES.cart, TITLES.tail]);
    expect(await shown("#findings li").count()).toBe(2);
    expect(await paths()).not.toContain("src/checkout.js");
    expect(await page.getByRole("status").textContent()).toContain("Problems shown: 2 of 5.");
    await page.getByRole("button", { name: "Show all" }).click();
    await expect.poll(titles).toEqual(Object.values(TITLES));
  });

  it.each([
    ["a path", "SRC/KEYS", ["src/keys.js"]],
    ["a finding's words", "subtracted prices", ["src/cart.js"]],
    ["code", "obsolete", ["docs/old.md"]],
    ["nothing", "(.*", []],
  ])("find %s", async (_, text, expected) => {
    const { page, shown, paths } = await open();
    await page.getByRole("searchbox").fill(text);
    expect(await paths()).toEqual(expected);
    expect(await shown(".file-list a").count()).toBe(expected.length);
  });

  it("keep only files with findings", async () => {
    const { press, paths } = await open();
    await press("f");
    expect(await paths()).toEqual([
      "src/keys.js",
      "src/checkout.js",
      "src/cart.js",
      "src/shipping.js",
      "src/tail.js",
    ]);
  });
});

describe("the keyboard", () => {
  it.each([undefined, NARROW])(
    "steps through findings, each in sight and marked (%j)",
    async (viewport) => {
      const { page, press, focused } = await open(viewport && { viewport });
      for (const title of Object.values(TITLES)) {
        await press("j");
        expect(await focused()).toBe(title);
        await expect.poll(() => isInSight(page.locator(":focus h4"))).toBe(true);
      }
      await press("j", "k");
      expect(await focused()).toBe(TITLES.untested);
      const outline = page
        .locator(":focus .comment")
        .evaluate((e) => getComputedStyle(e).outlineStyle);
      expect(await outline).toBe("solid");
    },
  );

  it("steps through files, folds one, and unfolds it for its finding", async () => {
    const { press, focused, titles } = await open();
    await press("n", "n", "n", "p");
    expect(await focused()).toBe("src/checkout.js");
    await press("x");
    expect(await titles()).not.toContain(TITLES.broken);
    await press("j");
    expect(await focused()).toBe(TITLES.broken);
  });

  it("goes on from where the reader has scrolled to", async () => {
    const { page, press, focused } = await open();
    await press("j");
    await page.getByText("// filler 60").evaluate((line) => line.scrollIntoView());
    await press("j");
    expect(await focused()).toBe(TITLES.tail);
  });

  it("searches, with letters as text, and jumps to the match", async () => {
    const { page, press, titles } = await open();
    await press("/", ..."output");
    expect(await page.getByRole("searchbox").inputValue()).toBe("output");
    await press("Enter");
    expect(await page.locator(":focus").textContent()).toBe(TITLES.tail);
    await press("Escape");
    expect(await titles()).toHaveLength(5);
  });

  it("opens the help, where its keys can be turned off", async () => {
    const { page, press, shown } = await open();
    await press("?");
    await page.getByRole("dialog").getByLabel("Use these keys").uncheck();
    await press("Escape", "j", "?");
    expect(await shown("dialog, .finding:focus").count()).toBe(0);
  });
});

describe("a link", () => {
  it("opens the page at its finding", async () => {
    const first = await open();
    await first.page.getByRole("link", { name: "#5" }).click();
    const { page, focused } = await open({ hash: new URL(first.page.url()).hash });
    expect(await focused()).toBe(TITLES.tail);
    await expect.poll(() => isInSight(page.locator(":focus h4"))).toBe(true);
  });

  it("to a cause still works when one place of it is left", async () => {
    const first = await open();
    const id = await first.page.locator(".alias").first().getAttribute("id");
    const { focused } = await open({ hash: `#${id}` });
    await expect.poll(focused).toBe(TITLES.broken);
  });

  it("leads from evidence to its line, even where a filter hides it", async () => {
    const { page, press } = await open();
    await press("/", ..."checkout");
    await page.getByRole("list", { name: "Evidence" }).getByRole("link").click();
    await expect.poll(() => isInSight(page.locator(":target"))).toBe(true);
    expect(await page.locator(":target").textContent()).toBe("export function deliveryCost() {");
  });

  it("leads from the picture to the break", async () => {
    const { page, focused } = await open();
    const broken = page.locator("#reach .wide").getByRole("link", { name: "src/checkout.js" });
    await broken.hover();
    expect(await page.locator(".wide g.faded text").allTextContents()).toEqual([
      "src/cart.test.js",
    ]);
    await broken.click();
    await expect.poll(focused).toBe(TITLES.broken);
  });
});

it("follows the system's theme until the reader picks one, and remembers that", async () => {
  const { page, press } = await open({ colorScheme: "dark" });
  expect(await background(page)).toBe(DARK);
  await page.emulateMedia({ colorScheme: "light" });
  expect(await background(page)).toBe(LIGHT);
  await press("t");
  await page.reload();
  expect(await background(page)).toBe(DARK);
});

it.each([
  ["light", 1280],
  ["dark", 1280],
  ["light", 360],
])("has no fault that axe finds, %s and %i wide", async (colorScheme, width) => {
  // Tall, since what is out of view is neither laid out nor coloured.
  const { page, press } = await open({ colorScheme, viewport: { width, height: 8000 } });
  // Thousands of like lines would only make axe slow.
  await page.locator('[data-path="src/unread.js"] .code').evaluate((code) => code.remove());
  await page
    .locator("details:not([open])")
    .evaluateAll((all) => all.map((d) => d.setAttribute("open", "")));
  await page.locator('[data-path="src/tail.js"] .token-string').first().waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await press("f", "?");
  expect(await accessibilityFaults(page)).toEqual([]);
});
