// Remakes docs/images/review.png from the example, with no model. Build first. It needs Chromium or Chrome.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { launchBrowser } from "../testing/src/browser.js";
import { exampleRepository } from "./example-repository.js";

const ROOT = join(import.meta.dirname, "..");
const PICTURE = join(ROOT, "docs/images/review.png");
const MAX_BYTES = 180_000;
const WIDTH = 1280;

const example = exampleRepository();
// The page names these, and the example's folder has a random name.
const git = (...args) => execFileSync("git", args, { cwd: example });
git("remote", "add", "origin", "https://example.com/acme/shop.git");
git("checkout", "--quiet", "-b", "delivery");
const source = execFileSync(
  process.execPath,
  [join(ROOT, "dist/codelens.js"), "review", "--no-model", "--quiet", "--format", "html"],
  {
    cwd: example,
    encoding: "utf8",
    env: { ...process.env, CODELENS_HOME: join(example, ".git/home") },
  },
);

const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 1600 } });
  await page.setContent(source);
  await page.locator(".token-keyword").first().waitFor();
  // Down to the end of the first file.
  const { y, height } = await page.locator(".file").first().boundingBox();
  await page.screenshot({
    path: PICTURE,
    clip: { x: 0, y: 0, width: WIDTH, height: y + height + 11 },
  });
} finally {
  await browser.close();
}
const { size } = statSync(PICTURE);
if (size > MAX_BYTES) throw new Error(`The picture has ${size} bytes, more than ${MAX_BYTES}.`);
