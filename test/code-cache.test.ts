import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cleanEnvironment, createRepo, scratchFolder } from "@codelens/testing";
import { expect, it } from "vitest";

const DIST = join(import.meta.dirname, "../dist");

/** Each file that is compiled prints whether V8 took its cache, until the parser's thread changes V8's flags. */
const SPY = `const vm = require("node:vm");
let hasThread = false;
process.on("worker", () => (hasThread = true));
vm.Script = class extends vm.Script {
  constructor(...args) {
    super(...args);
    if (!hasThread) console.log("rejected:", this.cachedDataRejected);
  }
};`;

function review(dist) {
  const repo = createRepo({
    "a.js": "export function total() {}\n",
    "b.js": 'import { total } from "./a.js";\ntotal();\n',
  }).write({ "a.js": "export function sum() {}\n" });
  const spy = join(scratchFolder(), "spy.cjs");
  writeFileSync(spy, SPY);
  const output = execFileSync(process.execPath, ["-r", spy, join(dist, "codelens.js"), "review"], {
    cwd: repo.root,
    env: { ...cleanEnvironment(), CODELENS_HOME: scratchFolder() },
    encoding: "utf8",
  });
  expect(output).toContain("broken-reference");
  return new Set(output.match(/(?<=^rejected: )\w+/gm));
}

it("starts a review from the build's code cache", () => {
  expect(review(DIST)).toEqual(new Set(["false"]));
});

it("reviews all the same with a cache that V8 rejects, or with none", () => {
  const dist = join(scratchFolder(), "dist");
  cpSync(DIST, dist, { recursive: true });
  const caches = join(dist, "code-cache");
  for (const name of readdirSync(caches, { recursive: true }))
    if (name.endsWith(".bin")) writeFileSync(join(caches, name), "from another V8");
  expect(review(dist)).toEqual(new Set(["true"]));
  rmSync(caches, { recursive: true });
  expect(review(dist)).toEqual(new Set());
});
