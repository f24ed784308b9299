import { madeUpSecrets } from "@codelens/testing";
import { accessibilityFaults } from "@codelens/testing/browser";
import { describe, expect, it } from "vitest";
import { isInSight, NARROW, reader, restingTop } from "./reader.js";
import { CALLERS, FIX, longReview, STEPS } from "./reviews.js";

const CAUSE = "charge has a new required parameter source";
const LAST = "Step 9 ignores the limit";
const PHONE = { viewport: NARROW, hasTouch: true, isMobile: true };

const open = reader(longReview);

const problem = (page, title: string) => page.locator(".finding", { hasText: title });
const pick = (page, title: string) => page.locator("#findings a", { hasText: title }).click();
const anchorOf = async (find) => `#${await find((await open()).page).getAttribute("id")}`;
const marked = (page) => page.evaluate(() => [...CSS.highlights.get("match")].map(String));
const search = (page, text: string) => page.getByRole("searchbox").fill(text);

async function expectAt(locator, top: number) {
  expect(Math.abs((await restingTop(locator)) - top)).toBeLessThanOrEqual(2);
}

async function expectInSight(locator) {
  await restingTop(locator);
  expect(await isInSight(locator)).toBe(true);
}

/** Pastes into a field, as the clipboard cannot be read without a permission. */
async function paste(page): Promise<string> {
  await page.evaluate(() => document.body.appendChild(document.createElement("textarea")).focus());
  await page.keyboard.press("ControlOrMeta+v");
  return page.locator("textarea").inputValue();
}

describe("a cause with many places", () => {
  it("is told once, under the edit, with each place's code", async () => {
    const { page, paths, noise } = await open();
    const told = problem(page, CAUSE);
    expect(await told.locator("xpath=preceding-sibling::*[1]").textContent()).toBe(
      "export function charge(amount, source) {",
    );
    expect(await told.locator(".facts").textContent()).toMatch(/26 places in 26 files[\da-f]{8}$/);
    expect(await told.locator(".site .line").count()).toBe(CALLERS);
    expect(await told.locator(".site", { hasText: "order7.ts:3" }).textContent()).toContain(
      "export const order7 = () => charge(7);",
    );
    expect(await told.getByText("Fix:").count()).toBe(1);
    expect((await paths()).filter((path) => path.includes("orders"))).toEqual([
      "src/orders/order3.ts",
    ]);
    expect(noise).toEqual([]);
  });

  it("counts as one in the outline, the filters and the keys", async () => {
    const { page, press, focused, titles } = await open();
    const all = await titles();
    expect(all.filter((title) => title.includes("charge"))).toEqual([CAUSE]);
    const entries = page.locator("#findings li");
    expect(await entries.filter({ hasText: CAUSE }).textContent()).toContain("26 places");
    expect(await entries.locator("a > :first-child").allTextContents()).toEqual(
      all.map((_, at) => String(at + 1)),
    );
    expect(await page.locator("#findings h2 + .tally").textContent()).toBe(String(all.length));
    expect(await page.locator('.chip[data-severity="high"] b').textContent()).toBe("2");
    const visited = [];
    for (const _ of all) visited.push(await press("j").then(focused));
    expect(visited).toEqual(all);
  });

  it("is pointed to from a changed file that it breaks", async () => {
    const { page, focused } = await open();
    await page.locator("nav a", { hasText: "order3.ts" }).click();
    await page.locator(".effect").getByRole("link").click();
    await expect.poll(focused).toBe(CAUSE);
  });

  it("keeps the link to each of its findings", async () => {
    const hash = await anchorOf((page) => page.locator(".site").last());
    expect(hash).toMatch(/^#finding-[\da-f]{16}$/);
    const { page } = await open({ hash });
    await expectInSight(page.locator(".site:target"));
  });
});

describe("evidence", () => {
  it("outside the diff shows its code, without secrets, and links to no other line", async () => {
    const { page, original } = await open({ javaScriptEnabled: false });
    const evidence = problem(page, LAST).locator(".evidence");
    expect(await evidence.locator(".cited").allTextContents()).toEqual([
      "export const LIMIT = 100;",
      "export const RATE = 7;",
    ]);
    expect(await evidence.locator(".cited").first().getAttribute("data-new")).toBe("41");
    expect(await evidence.getByRole("link").allTextContents()).toEqual(["src/pay.ts:22"]);
    expect(await evidence.textContent()).toContain('password = "[REDACTED]"');
    expect(original).not.toContain(madeUpSecrets().password);
  });

  it("on the old side marks the removed line, and unfolds its file", async () => {
    const { page } = await open();
    const deleted = page.locator('.file[data-path="src/legacy.js"]');
    expect(await deleted.getAttribute("open")).toBeNull();
    await pick(page, "retired");
    await problem(page, "retired").getByRole("link", { name: "src/legacy.js:91" }).click();
    const line = deleted.locator(".removed:target");
    await expectInSight(line);
    expect(await line.textContent()).toBe("export function retired() {}");
    expect(await line.evaluate((row) => getComputedStyle(row).outlineStyle)).toBe("solid");
  });
});

describe.each([
  ["a desktop", {}],
  ["a phone", PHONE],
])("the reader's place, on %s,", (_, device) => {
  it("is kept by Back and Forward", async () => {
    const { page, press, focused } = await open(device);
    await pick(page, "Step 8 ");
    const link = problem(page, "Step 8 ").getByRole("link", { name: "src/pay.ts:22" });
    await restingTop(link);
    await link.scrollIntoViewIfNeeded();
    const top = await restingTop(link);
    await link.click();
    await expectInSight(page.locator(".row:target"));
    await page.goBack();
    await expectAt(link, top);
    await page.goForward();
    await expectInSight(page.locator(".row:target"));
    await page.goBack();
    await expectAt(link, top);
    await press("j");
    expect(await focused()).toBe(LAST);
  });

  it("is kept by a reload of a link, where the page still says that it is incomplete", async () => {
    const hash = await anchorOf((page) => problem(page, LAST));
    const { page, focused } = await open({ ...device, hash });
    const title = problem(page, LAST).locator("h4");
    const top = await restingTop(title);
    await page.reload();
    await expectAt(title, top);
    expect(await isInSight(title)).toBe(true);
    expect(await focused()).toBe(LAST);
    expect(await isInSight(page.locator(".toolbar").getByText("incomplete"))).toBe(true);
  });
});

describe("the reader's place", () => {
  it("is kept by a reload after scrolling, with the filters and the folds", async () => {
    const { page, press } = await open();
    await page.getByLabel("medium").uncheck();
    await press("n", "x");
    await pick(page, LAST);
    const line = page.getByText("// after 9 20", { exact: true });
    await restingTop(line);
    await page.mouse.wheel(0, 700);
    await expect.poll(() => isInSight(line)).toBe(true);
    const top = await restingTop(line);
    await page.reload();
    await expectAt(line, top);
    expect(await page.getByLabel("medium").isChecked()).toBe(false);
    expect(await page.locator(".file").first().getAttribute("open")).toBeNull();
  });

  it("is kept by Esc after going to a match", async () => {
    const { page, press, titles } = await open();
    await press("/", ...'"after 8 33"', "Enter");
    const line = page.getByText("// after 8 33", { exact: true });
    const top = await restingTop(line);
    await press("Escape");
    expect((await titles()).length).toBeGreaterThan(STEPS);
    await expectAt(line, top);
  });

  it("is returned to by Esc from a search that was only typed", async () => {
    const { page, press, focused } = await open();
    await pick(page, LAST);
    const top = await restingTop(problem(page, LAST));
    await press("/", ..."twelve", "Escape");
    await expectAt(problem(page, LAST), top);
    expect(await focused()).toBe(LAST);
  });

  it("comes back with its search after a link that had to clear it", async () => {
    const { page, paths } = await open();
    await search(page, "step 9 ignores");
    const before = await paths();
    await problem(page, LAST).getByRole("link", { name: "src/pay.ts:22" }).click();
    await expectInSight(page.locator(".row:target"));
    await page.goBack();
    await expectInSight(problem(page, LAST).locator("h4"));
    expect(await paths()).toEqual(before);
  });
});

describe("search", () => {
  const current = (page) => page.locator(".current-match");

  it("goes to each match and marks it, across tokens and in a folded file", async () => {
    const { page, press } = await open();
    await press("/", ..."RETIRED(");
    await expectInSight(current(page));
    expect(await current(page).textContent()).toBe("retired();");
    await press("Enter", "Enter", "Shift+Enter", "Shift+Enter");
    await expectInSight(current(page));
    expect(await current(page).textContent()).toBe("export function retired() {}");
    expect(new Set(await marked(page))).toEqual(new Set(["retired("]));
    expect(await page.getByRole("status").textContent()).toMatch(/Match (\d) of \1\./);
    await press("Escape");
    expect(await marked(page)).toEqual([]);
  });

  it.each([
    ["src/steps/step7.js:150", "// after 7 29"],
    ["C:\\shop\\src\\steps\\step7.js:150:3:", "// after 7 29"],
    ["order12.ts:3", "charge(12)"],
    ["rates.js#L2", "RATE = 7"],
    ["legacy.js:40", "// legacy 40"],
    ["after.md:9", "words 10"],
    ["before.md:9", "words 9"],
    ["docs/before", "Renamed from docs/before.md"],
  ])("takes %s", async (text, found) => {
    const { page } = await open();
    await search(page, text);
    await expectInSight(current(page));
    expect(await current(page).textContent()).toContain(found);
  });

  it("says so where the page does not have the line", async () => {
    const { page } = await open();
    await search(page, "pay.ts:2");
    expect(await page.getByRole("status").textContent()).toContain("Line 2 is not on this page");
    expect(await current(page).getAttribute("data-new")).toBe("18");
  });

  it("isolates one file, though others name it", async () => {
    const { page, press, paths, focused } = await open();
    await search(page, "src/pay.ts");
    expect((await paths()).length).toBeGreaterThan(STEPS);
    await search(page, "file:src/pay.ts");
    expect(await paths()).toEqual(["src/pay.ts"]);
    await press("Escape");
    await page.locator("nav a", { hasText: "first name.md" }).click();
    await page.locator(":target").getByRole("button", { name: "Only this file" }).click();
    expect(await paths()).toEqual(["docs/first name.md"]);
    await press("o");
    await page.locator("nav a", { hasText: "order3.ts" }).click();
    await expect.poll(focused).toBe("src/orders/order3.ts");
    await press("o", "j");
    expect(await paths()).toEqual(["src/orders/order3.ts"]);
    expect(await page.locator(":focus").textContent()).toContain(CAUSE);
  });

  it("brings every count in line", async () => {
    const { page, shown, titles } = await open();
    const total = (await titles()).length;
    const counts = (selector: string) => shown(selector).allTextContents();
    await search(page, "ignores");
    expect(await counts(".chip b")).toEqual(["0", "4", "6"]);
    await page.getByLabel("low").uncheck();
    expect(await counts(".chip b")).toEqual(["0", "4", "6"]);
    expect(await page.locator("option").allTextContents()).toContain("model (4)");
    expect(await counts('[data-count="problems"]')).toEqual(Array(2).fill(`4 of ${total}`));
    expect(await counts(".file-list .tally")).toEqual(Array(4).fill("1"));
    await search(page, "order2");
    expect(await counts("#findings li .tally")).toEqual(["8 of 26 places"]);
    expect(await shown(".site").count()).toBe(8);
    expect(await counts('[data-count="files"]')).toEqual([expect.stringMatching(/^1 of /)]);
  });
});

describe("copying", () => {
  it.each([
    ["with the clipboard's API", () => {}],
    ["where that is refused", () => delete Navigator.prototype.clipboard],
  ])("a fix gives its new lines, %s", async (_, prepare) => {
    const { page } = await open();
    await page.evaluate(prepare);
    await pick(page, "Step 1 ignores");
    await problem(page, "Step 1 ignores").getByRole("button", { name: "Copy fix" }).click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    expect(await paste(page)).toBe(FIX);
  });

  it("a selected fix leaves out the old lines", async () => {
    const { page, press } = await open();
    await pick(page, "Step 1 ignores");
    await problem(page, "Step 1 ignores").locator(".fix").selectText();
    await press("ControlOrMeta+c");
    expect((await paste(page)).trim()).toBe(FIX);
  });

  it("a link gives one that opens at the problem", async () => {
    const { page, focused } = await open();
    await pick(page, CAUSE);
    await problem(page, CAUSE).getByRole("button", { name: "Copy link" }).click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    const link = await paste(page);
    await page.goto("about:blank");
    await page.goto(link);
    expect(await focused()).toBe(CAUSE);
  });
});

it("names the repository and the branch, and nothing else of the remote", async () => {
  const { page, original } = await open();
  expect(await page.title()).toContain("acme/shop (new-checkout)");
  expect(await page.locator(".origin").textContent()).toBe("acme/shop new-checkout");
  expect(await page.locator(".brand").textContent()).toBe("shop new-checkout");
  expect(original).not.toMatch(/hunter2|example\.com/);
});

describe("a phone", () => {
  it("has a file list, which leaves the reader's place alone until a file is picked", async () => {
    const { page, focused, shown } = await open(PHONE);
    await pick(page, LAST);
    const top = await restingTop(problem(page, LAST));
    const files = page.getByRole("button", { name: "Files" });
    await files.tap();
    expect(await isInSight(page.locator("nav [aria-current]"))).toBe(true);
    await files.tap();
    await expectAt(problem(page, LAST), top);
    await files.tap();
    await page.locator("nav a", { hasText: "after.md" }).tap();
    await expect.poll(focused).toBe("docs/after.md");
    await expectInSight(page.locator(":focus h3"));
    expect(await shown("nav").count()).toBe(0);
  });

  it("has the list and the word incomplete with scripts off too", async () => {
    const { page } = await open({ ...PHONE, javaScriptEnabled: false });
    await page.locator(".toolbar").getByRole("link", { name: "Files" }).tap();
    await expect.poll(() => isInSight(page.locator(".file-list a").first())).toBe(true);
    expect(await isInSight(page.locator(".toolbar").getByText("incomplete"))).toBe(true);
  });

  it("has controls that fit a finger, and does not scroll sideways", async () => {
    const { page, shown } = await open(PHONE);
    const smallest = (selector: string) =>
      shown(selector).evaluateAll((all) =>
        Math.min(...all.flatMap((each) => [each.offsetWidth, each.offsetHeight])),
      );
    await pick(page, "Step 1 ignores");
    await page.getByRole("button", { name: "Search" }).tap();
    expect(await smallest("button, select, .chip, #search, summary, .permalink")).toBe(44);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(NARROW.width);
    await page.getByRole("button", { name: "Files" }).tap();
    expect(await smallest("nav a")).toBe(44);
  });
});

it.each([
  ["light", 1280],
  ["dark", 360],
])(
  "has no fault that axe finds in a cause or evidence, %s and %i wide",
  async (colorScheme, width) => {
    const { page, press } = await open({ colorScheme, viewport: { width, height: 6000 } });
    // Thousands of like lines would only make axe slow.
    await page.locator(".file > .code > .added:not([data-severity])").evaluateAll((rows) => {
      for (const row of rows) row.remove();
    });
    await press("/", ..."charge");
    expect(await accessibilityFaults(page)).toEqual([]);
  },
);
