// Callers according to pyright's "go to definition" at every call site. It finds the checkout's
// dependencies through the python3 on PATH. With SAMPLE, calls come from that many files only,
// and functions still from all.
import { createHash } from "node:crypto";
import { checkoutRoot, fail, helper, run, trackedFiles } from "./checkout.js";
import { startServer } from "./language-server.js";
import { printTruth } from "./truth.js";

const SEED = 1;
const rank = (path) => createHash("sha256").update(`${SEED}:${path}`).digest().readUInt32BE();

const root = checkoutRoot(" [SAMPLE]");
const tracked = trackedFiles(root, /\.py$/);
const size = Number(process.argv[3] ?? tracked.length);
if (!Number.isInteger(size) || size < 1) fail("SAMPLE is a number of files.");
const calling = tracked.toSorted((a, b) => rank(a) - rank(b)).slice(0, size);

const advice = "Install pyright: npm install --global pyright";
const version = run("pyright", ["--version"], { advice });
const { files, definitions, sites } = JSON.parse(
  run("python3", [helper("python_sites.py")], {
    cwd: root,
    input: JSON.stringify({ defining: tracked, calling }),
    advice: "Install Python 3.9 or later.",
  }),
);

const server = await startServer({
  command: "pyright-langserver",
  args: ["--stdio"],
  root,
  advice,
});
// Pyright answers nothing until it has been told of its settings.
server.notify("workspace/didChangeConfiguration", { settings: {} });
const calls = [];
const unresolved = [];
for (const file of files) {
  // Pyright type-checks open files whenever it is idle, so it gets one at a time and no pause.
  server.open(file, "python");
  const own = sites.filter(({ path }) => path === file);
  const answers = await Promise.all(own.map(server.definitions));
  server.close(file);
  for (const [index, site] of own.entries()) {
    if (answers[index].length === 0) unresolved.push(site);
    for (const { path, line, column } of answers[index]) {
      calls.push({ key: `${path}:${line}:${column}`, ...site });
    }
  }
}
await server.stop();

const sample =
  size < tracked.length ? `, calls from ${size} of ${tracked.length} files (seed ${SEED})` : "";
printTruth({ oracle: version + sample, files, definitions, calls, unresolved });
