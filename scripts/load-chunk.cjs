// Loads the bundle's files with the V8 code cache that the build made for them. Node has no compile
// cache of its own before 22.1; that one is the fallback under another Node than the build's.
const { subscribe } = require("node:diagnostics_channel");
const { existsSync, readFileSync } = require("node:fs");
const { enableCompileCache } = require("node:module");
const { join } = require("node:path");
const { Script } = require("node:vm");
const { getEnvironmentData, isMainThread, parentPort } = require("node:worker_threads");

/** A cache fits only the V8 that made it. */
const CACHE_FOLDER = `code-cache/${process.platform}-${process.arch}-${process.versions.v8}`;

function compile(filename, cachedData) {
  const source = readFileSync(filename, "utf8");
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
  return new Script(wrapped, { filename, cachedData });
}

const hasCache = existsSync(join(__dirname, CACHE_FOLDER));
const loaded = new Map();

function loadChunk(id) {
  if (!hasCache || !id.startsWith("./")) return require(id);
  if (!loaded.has(id)) {
    const [filename, cache] = [join(__dirname, id), join(__dirname, CACHE_FOLDER, `${id}.bin`)];
    const chunk = { exports: {} };
    loaded.set(id, chunk);
    const script = compile(filename, existsSync(cache) ? readFileSync(cache) : undefined);
    script.runInThisContext()(chunk.exports, loadChunk, chunk, filename, __dirname);
  }
  return loaded.get(id).exports;
}

/** Most commands end before V8's optimizers pay back their own time, so only hot code gets them. */
const SHORT_RUN = process.versions.v8.startsWith("11.")
  ? "--interrupt-budget=500000"
  : "--invocation-count-for-turbofan=20000";

/** A review is shorter still, so for its first moments they are off. */
const OPTIMIZE_REVIEW_AFTER_MS = 1500;

function tuneFor(command) {
  const { setFlagsFromString: setFlags } = require("node:v8");
  setFlags(SHORT_RUN);
  const isReview = command === "review" || command === "hook";
  if (!isReview || process.uptime() * 1000 > OPTIMIZE_REVIEW_AFTER_MS) return;
  setFlags("--no-opt --wasm-tiering-budget=1000000000");
  setTimeout(setFlags, OPTIMIZE_REVIEW_AFTER_MS, "--opt --wasm-tiering-budget=1800000").unref();
}

function start(entry) {
  if (!hasCache) enableCompileCache?.();
  const loadedEntry = loadChunk(entry);
  const command = getEnvironmentData("command");
  if (!command) return loadedEntry;
  // Other flags would invalidate the caches, so they are set when both threads have loaded their code.
  if (isMainThread) {
    let hasWorker = false;
    process.once("worker", () => (hasWorker = true));
    subscribe("codelens:graph", () => hasWorker || tuneFor(command));
  } else parentPort.once("message", () => tuneFor(command));
  return loadedEntry;
}

module.exports = { CACHE_FOLDER, compile, start };
