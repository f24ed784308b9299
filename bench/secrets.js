// Sets secret detection beside gitleaks, on made-up files and on real applications.
// Usage: node bench/secrets.js [CHECKOUT…]
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { planReview, review } from "../packages/core/dist/index.js";
import { captureChange, parseChange } from "../packages/git/dist/index.js";
import { createRepo, openRepo, scratchFolder, secretCases } from "../testing/src/index.js";
import { record } from "./measure.js";

/** Model-labelled: each holds a key that the application uses. A finding in any other file counts as false. */
const REAL = new Set(["app/Config/app.php", "MediaBrowser.Providers/Plugins/Tmdb/TmdbUtils.cs"]);

const stopsCommit = ({ rule, severity }) => rule === "secret" && /high|critical/.test(severity);

/** The file of each finding, with gitleaks' default rules. */
function gitleaks(root) {
  const report = join(scratchFolder(), "report.json");
  const args = ["dir", ".", "--exit-code", "0", "--report-path", report];
  const run = spawnSync("gitleaks", args, { cwd: root, encoding: "utf8" });
  if (run.status !== 0) throw new Error(`gitleaks failed: ${run.error?.message ?? run.stderr}`);
  return JSON.parse(readFileSync(report, "utf8")).map(({ File }) => File);
}

async function measureCases(set) {
  const cases = secretCases(set);
  const files = Object.fromEntries(cases.map(({ path, text }) => [path, text]));
  const { root } = createRepo({}).write(files);
  const change = await captureChange(root);
  const sent = (await planReview(change)).requests.map(({ prompt }) => prompt).join("\n");
  const ours = new Set((await review(change)).findings.filter(stopsCommit).map(({ file }) => file));
  const theirs = new Set(gitleaks(root));
  const isReported = (by) => (each) => by.has(each.path);
  const share = (kinds, holds, list) => {
    const all = cases.filter(({ kind }) => kinds.includes(kind));
    const names = all
      .filter((each) => Boolean(holds(each)) === list)
      .map(({ path }) => basename(path));
    const count = all.filter(holds).length;
    return {
      percent: (100 * count) / all.length,
      text: [`${count} of ${all.length}`, ...names].join(", "),
    };
  };

  // A part that is left is a leak too.
  const parts = (value) => value.match(/[\w+/]{14}/g) ?? [value];
  const removed = share(
    ["secret"],
    ({ value }) => !parts(value).some((part) => sent.includes(part)),
    false,
  );
  record(`${set}: % of credentials removed`, removed.percent, 95, removed.text, "at least");
  const isWhole = ({ text }) =>
    text
      .trimEnd()
      .split("\n")
      .every((row) => sent.includes(`|${row}\n`));
  const readable = share(["code"], isWhole, false);
  record(`${set}: % of code left whole`, readable.percent, 95, readable.text, "at least");
  const alarms = share(["harmless", "code"], isReported(ours), true);
  record(`${set}: % false alarms`, alarms.percent, 2, alarms.text);
  console.log(
    `       gitleaks' false alarms: ${share(["harmless", "code"], isReported(theirs)).text}`,
  );
  const [found, peer] = [ours, theirs].map((by) => share(["secret"], isReported(by)));
  record(
    `${set}: % reported`,
    found.percent,
    peer.percent,
    `${found.text}; gitleaks ${peer.text}`,
    "at least",
  );
}

/** Reviews every text file as if it were added. */
async function measureTree(root) {
  const found = [];
  for (const path of openRepo(root).git("grep", "-Ilz", "").split("\0").filter(Boolean)) {
    const rows = readFileSync(join(root, path), "utf8")
      .split("\n")
      .map((row) => `+${row}\n`);
    const patch = `--- /dev/null\n+++ b/${path}\t\n@@ -0,0 +1,${rows.length} @@\n${rows.join("")}`;
    found.push(...(await review(parseChange(patch))).findings.filter(stopsCommit));
  }
  for (const { file, line } of found) console.log(`       ${file}:${line}`);
  const theirs = gitleaks(root);
  const real = (files) =>
    `${files.length}, of which ${files.filter((file) => REAL.has(file)).length} real`;
  const detail = `found ${real(found.map(({ file }) => file))}; gitleaks ${real(theirs)}`;
  record(
    `false alarms in ${basename(root)}`,
    found.filter(({ file }) => !REAL.has(file)).length,
    0,
    detail,
  );
}

for (const set of ["first", "second", "third"]) await measureCases(set);
for (const root of process.argv.slice(2)) await measureTree(root);
