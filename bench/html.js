// Measures how long HTML reports take to open. It needs Chromium or Chrome. Usage: node bench/html.js
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../testing/src/browser.js";
import {
  createRepo,
  madeUpSecrets,
  runCleanUps,
  scratchFolder,
  spawnCodelens,
} from "../testing/src/index.js";
import { median, record } from "./measure.js";

const ROUNDS = 9;
const HUNKS = 4;

/** Each file has four hunks of nine lines, and every tenth has a finding. */
function tree(files, isEdited) {
  const text = (file) =>
    Array.from({ length: HUNKS * 12 }, (_, n) =>
      isEdited && n % 12 === 5
        ? `const rows${n} = await store.findAll({ owner, page: ${file}, deleted: false });\nlog(rows${n});\n`
        : `const rows${n} = await store.find(owner, "table${file}", ${n});\n`,
    ).join("");
  const secret = (file) =>
    isEdited && file % 10 === 0 ? `use("${madeUpSecrets(file).github}");\n` : "";
  return Object.fromEntries(
    Array.from({ length: files }, (_, n) => [
      `src/area${n % 25}/module${n}.js`,
      secret(n) + text(n),
    ]),
  );
}

async function writeReport(files) {
  const repo = createRepo(tree(files, false)).write(tree(files, true));
  const path = join(scratchFolder(), "review.html");
  const { code, stderr } = await spawnCodelens(["review", "--no-model", "-o", path], {
    cwd: repo.root,
  });
  if (code !== 0) throw new Error(stderr);
  return { files, path, times: [] };
}

/** From the start of navigation to the first frame drawn after the whole page and its script have loaded. */
async function timeToOpen(browser, { files, path }) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(() => {
    globalThis.opened = new Promise((resolve) =>
      addEventListener("load", () =>
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))),
      ),
    );
  });
  await page.goto(pathToFileURL(path).href);
  const ms = await page.evaluate(() => globalThis.opened);
  const hunks = await page.evaluate(() => document.querySelectorAll(".file > .code").length);
  if (hunks !== files * HUNKS) throw new Error(`${files} files gave ${hunks} hunks.`);
  await page.close();
  return ms;
}

const browser = await launchBrowser();
try {
  const reports = [await writeReport(1), await writeReport(100), await writeReport(1000)];
  // In turn, so that all meet the same load.
  for (let round = 0; round < ROUNDS; round++)
    for (const report of reports) report.times.push(await timeToOpen(browser, report));
  const [one, hundred, thousand] = reports.map(({ times }) => Math.round(median(times)));
  const size = `${(statSync(reports[2].path).size / 1e6).toFixed(1)} MB`;
  console.log(`Chromium ${browser.version()}, the median of ${ROUNDS}`);
  const detail = `${thousand} and ${hundred} ms; one file takes ${one} ms; the largest is ${size}`;
  record("opening the HTML report of 1,000 files ÷ 100", thousand / hundred, 12, detail);
} finally {
  await browser.close();
  await runCleanUps();
}
