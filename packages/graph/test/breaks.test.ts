import { createRepo } from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { broken, find } from "./breaks.js";

describe("in TypeScript", () => {
  it("finds renamed and hidden exports, moved modules, members and calls", async () => {
    const before = {
      "tax.ts":
        "export function taxOf(a: number) {}\nexport const RATE = 5;\nexport function round(a: number) {}\n",
      "cart.ts": "export class Cart {\n  constructor() {}\n  clear() {}\n}\n",
      "old/money.ts": "export const money = 'a long enough line for git to see a rename';\n",
      "index.ts": 'export * from "./tax";\n',
      "app.ts":
        'import { taxOf, RATE } from "./index";\nimport * as tax from "./tax";\nimport { Cart } from "./cart";\nimport { money } from "./old/money.js";\ntaxOf(RATE);\ntax.round(1);\nnew Cart()\n  .clear();\n',
    };
    const after = {
      "tax.ts":
        "export function dutyOf(a: number) {}\nconst RATE = 5;\nexport function round(a: number, digits: number) {}\n",
      "cart.ts": "export class Cart {\n  constructor(owner: string) {}\n}\n",
      "old/money.ts": null,
      "lib/money.ts": before["old/money.ts"],
    };
    expect(await broken(before, after)).toEqual([
      "app.ts:1 `taxOf` is no longer there",
      "app.ts:1 `RATE` is no longer exported",
      "app.ts:4 The module `./old/money.js` is no longer there",
      "app.ts:6 This call no longer fits `round`",
      "app.ts:7 This call no longer fits `Cart.constructor`",
      "app.ts:8 `Cart.clear` is no longer there",
    ]);
  });

  it("finds a subpath that a package no longer exports, but not one that is now built", async () => {
    const manifest = (exports) => JSON.stringify({ name: "shop", exports });
    const before = {
      "package.json": manifest({ "./tax": "./src/tax.ts" }),
      "src/tax.ts": "export const rate = 1;\n",
      "app.ts": 'import * as tax from "shop/tax";\n',
    };
    const after = (exports) => ({ "package.json": manifest(exports), "src/tax.ts": null });
    expect(await broken(before, after({ ".": "./app.ts" }))).toEqual([
      "app.ts:1 The module `shop/tax` is no longer there",
    ]);
    expect(await broken(before, after({ "./tax": "./out/made.js" }))).toEqual([]);
  });

  it("says nothing where the use may still work, or never did", async () => {
    const before = {
      "a.ts":
        'import { Base } from "lib";\nexport function moved() {}\nexport function outside() {}\nexport function wide(a: number) {}\nexport class A extends Base { run() {} }\nexport function two(a: number) {}\n',
      "b.ts": "export function gone() {}\nexport const other = 1;\n",
      "app.ts":
        'import { moved, outside, wide, A, never, two } from "./a";\nmoved(); outside(); wide(1); never(); new A().run();\ntwo(1, 2, 3); two(...[1]);\n// @ts-expect-error\nimport { gone } from "./b";\n',
      "app.js": 'import { two } from "./a";\ntwo(1);\n',
    };
    const after = {
      "a.ts":
        'import { Base } from "lib";\nexport * from "./c";\nexport { outside } from "lib";\nexport function wide(a: number, b = 2, c?: number) {}\nexport class A extends Base {}\nexport function two(a: number, b: number) {}\n',
      "b.ts": "export const other = 1;\n",
      "c.ts": "export function moved() {}\n",
    };
    expect(await broken(before, after)).toEqual([]);
  });
});

describe("in Python", () => {
  const CART =
    "class Cart:\n    def __init__(self, size): ...\n    def add(self, item, count=1): ...\n";

  it("finds names, modules, attributes and keywords", async () => {
    const before = {
      "shop/__init__.py": "",
      "shop/cart.py": `${CART}    def clear(self):\n        self.items = []\ndef total(): ...\n`,
      "shop/old.py": "x = 1\n",
      "app.py":
        "from shop import cart\nfrom shop.old import x\n\nc = cart.Cart(size=1)\nc.add(1, count=2)\nprint(c.items)\ncart.total()\n",
    };
    const after = {
      "shop/cart.py": `${CART.replace("count", "amount")}import sys\nos = sys.modules.get("os")\n`,
      "shop/old.py": null,
    };
    expect(await broken(before, after)).toEqual([
      "app.py:2 The module `shop.old` is no longer there",
      "app.py:5 This call no longer fits `Cart.add`",
      "app.py:6 `Cart.items` is no longer there",
      "app.py:7 `total` is no longer there",
    ]);
  });

  it("says nothing of what is supplied at run time, decorated or guarded", async () => {
    const before = {
      "a.py": "def lazy(): ...\n",
      "b.py": "def gone(): ...\ndef wrapped(a): ...\nclass B:\n    def run(self): ...\n",
      "app.py":
        "from a import lazy\nfrom b import wrapped, B\nwrapped(1)\nB().run()\ntry:\n    from b import gone\nexcept ImportError:\n    pass\n",
    };
    const after = {
      "a.py": "def __getattr__(name): ...\n",
      "b.py":
        "from lib import Unknown, inject\n@inject\ndef wrapped(db, a): ...\nclass B(Unknown):\n    pass\n",
    };
    expect(await broken(before, after)).toEqual([]);
  });
});

it("finds functions, methods and calls in Go, and knows its built-ins", async () => {
  const before = {
    "go.mod": "module shop\n",
    "cart/cart.go":
      "package cart\ntype Cart struct{}\nfunc (Cart) Clear() {}\nfunc New(a int) Cart { return Cart{} }\nfunc check() {}\nfunc min(a, b int) int { return a }\n",
    "cart/use.go": "package cart\nfunc use() {\n\tcheck()\n\tmin(1, 2)\n}\n",
    "main.go":
      'package main\nimport "shop/cart"\nfunc main() {\n\tc := cart.New(1)\n\tc.Clear()\n}\n',
  };
  expect(
    await broken(before, {
      "cart/cart.go":
        "package cart\ntype Cart struct{}\nfunc New(a, b int) Cart { return Cart{} }\n",
    }),
  ).toEqual([
    "cart/use.go:3 `check` is no longer there",
    "main.go:4 This call no longer fits `New`",
    "main.go:5 `Cart.Clear` is no longer there",
  ]);
});

it("says nothing of a module that is now generated, or in another language", async () => {
  const before = {
    "p/__init__.py": "",
    "p/fast.py": "a = 1\n",
    "p/made.py": "b = 2\n",
    "p/app.py": "from .fast import a\nfrom .made import b\n",
  };
  const gone = { "p/fast.py": null, "p/made.py": null };
  expect(await broken(before, gone)).toHaveLength(2);
  expect(
    await broken(before, { ...gone, "p/fast.pyx": "a = 1\n", ".gitignore": "made.*\n" }),
  ).toEqual([]);
});

it("leaves out copied code and the inputs of tests", async () => {
  const users = ["node_modules/x", "fixtures", "test/samples", "test/a/_expected", "test"];
  const before = Object.fromEntries(users.map((folder) => [`${folder}/b.py`, "from a import f\n"]));
  expect(await broken({ ...before, "a.py": "f = 1\n" }, { "a.py": "g = 1\n" })).toEqual([
    "test/b.py:1 `f` is no longer there",
  ]);
});

it("reads the version of the tree that each selector means", async () => {
  const repo = createRepo({ "a.py": "def f(): ...\ndef g(): ...\n", "b.py": "from a import f\n" });
  const files = async (selector) => (await find(repo, selector)).references.map(({ file }) => file);
  repo.write({ "a.py": "def g(): ...\n" }).git("add", "a.py");
  repo.write({ "b.py": "from a import g\n", "c.py": "from a import f\n" });
  expect([await files({ staged: true }), await files({ base: "HEAD" })]).toEqual([
    ["b.py"],
    ["c.py"],
  ]);
  repo.git("commit", "--quiet", "--message", "Drop f");
  expect(await files({ commit: "HEAD" })).toEqual(["b.py"]);
});

describe("a function that is re-exported under other names", () => {
  it("is followed through each of them", async () => {
    const before = {
      "lib.ts": "export function get() {}\n",
      "inner.ts": 'export { get as read } from "./lib";\n',
      "index.ts": 'export { read as load } from "./inner";\n',
      "app.ts": 'import { load } from "./index";\nload();\n',
    };
    expect(await broken(before, { "lib.ts": "export function get(id: number) {}\n" })).toEqual([
      "app.ts:2 This call no longer fits `get`",
    ]);
  });

  it("is followed among many files that have its name", async () => {
    const before = {
      ...Object.fromEntries([..."abcdefg"].map((name) => [`${name}.py`, "get = load = 1\n"])),
      "shop/lib.py": "def get(): ...\n",
      "shop/__init__.py": "from .lib import get as load\n",
      "app.py": "from shop import load\nload()\n",
    };
    expect(await broken(before, { "shop/lib.py": "def get(key): ...\n" })).toEqual([
      "app.py:2 This call no longer fits `get`",
    ]);
  });
});
