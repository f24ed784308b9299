import { captureChange } from "@codelens/git";
import { findApiChanges } from "@codelens/graph";
import { createRepo } from "@codelens/testing";
import { describe, expect, it } from "vitest";

const capture = (before, after) =>
  captureChange(createRepo(before).write(after).root, { base: "HEAD" });

const find = async (before, after) => findApiChanges(await capture(before, after));

async function titles(before, after) {
  const { changes } = await find(before, after);
  return changes
    .map(({ file, line, title }) => `${file}:${line} ${title.replace("Public API of ", "")}`)
    .sort();
}

const lines = (...all) => `${all.join("\n")}\n`;
const manifest = (fields = {}) =>
  JSON.stringify({ name: "shop", version: "1.2.3", main: "dist/index.js", ...fields }, null, 2);

const SHOP = {
  "package.json": manifest(),
  "src/index.ts": 'export * from "./tax.js";\n',
  "src/tax.ts": "export const RATE = 5;\nexport function taxOf(a: number) {}\n",
};
const WITHOUT_TAX = { "src/tax.ts": "export const RATE = 5;\n" };

describe("an npm package", () => {
  it("reports a removed export in full", async () => {
    expect(await find(SHOP, WITHOUT_TAX)).toEqual({
      changes: [
        {
          file: "src/tax.ts",
          line: 1,
          title: "Public API of `shop`: `taxOf` is no longer exported",
          explanation:
            "Code that uses `taxOf` from `shop` can break. It needs a major release: 2.0.0, after 1.2.3.",
          recommendation:
            "Release it in a major version, or keep the old name as a deprecated export.",
          evidence: [{ file: "package.json", line: 1, note: "The manifest of shop" }],
          bump: "major",
          isBumped: false,
          symbols: ["taxOf"],
        },
      ],
      warnings: [],
    });
  });

  const before = {
    "package.json": manifest(),
    "src/index.ts": lines(
      'export { Cart, type Mode } from "./cart.js";',
      'export { Till } from "./till.js";',
      'export { round, pad as padded } from "./middle.js";',
      'export { default as scan } from "./scan.js";',
      'export * as units from "./units.js";',
      'export { hidden } from "./units.js";',
    ),
    "src/base.ts": lines("export class Base {", "  save() {}", "  load() {}", "}"),
    "src/cart.ts": lines(
      'import { Base } from "./base.js";',
      "export class Cart extends Base {",
      "  add(item: string | number) {}",
      "}",
      "export type Mode = 'a' | 'b';",
    ),
    "src/till.ts": "export class Till {}\n",
    "src/middle.ts": 'export { roundTo as round, pad } from "./math.js";\n',
    "src/math.ts": lines(
      "export function roundTo(a: number) {}",
      "export function pad(a: number, b = 1) {}",
    ),
    "src/scan.ts": "export default function (code?: string) {}\n",
    "src/units.ts": lines("export enum Unit {", "  Kg,", "  Lb,", "}", "export const hidden = 1;"),
  };
  const after = {
    "src/index.ts": before["src/index.ts"]
      .replace("{ Till", "type { Till")
      .replace(/.*hidden.*\n/, ""),
    "src/base.ts": lines("export class Base {", "  private load() {}", "}"),
    "src/cart.ts": before["src/cart.ts"].replace(" | number", "").replace(" | 'b'", ""),
    "src/math.ts": lines(
      "export function roundTo(a: number, digits: number) {}",
      "export function pad(a: number) {}",
    ),
    "src/scan.ts": "export default function (code: string) {}\n",
    "src/units.ts": before["src/units.ts"].replace("  Lb,\n", ""),
  };

  it.each([
    ["LF", (text) => text],
    ["CRLF and a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ])("follows aliases, bases and namespaces, with %s", async (_, save) => {
    const saved = (files) =>
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)]));
    expect(await titles(saved(before), saved(after))).toEqual([
      "src/base.ts:2 `shop`: 2 public members were removed",
      "src/cart.ts:3 `shop`: `Cart.add` no longer takes `number` for `item`",
      'src/cart.ts:5 `shop`: `Mode` no longer includes `"b"`',
      "src/index.ts:2 `shop`: `Till` is now exported only as a type",
      "src/index.ts:5 `shop`: `hidden` is no longer exported",
      "src/math.ts:1 `shop`: `round` no longer takes every call that it took",
      "src/math.ts:2 `shop`: `padded` no longer takes every call that it took",
      "src/scan.ts:1 `shop`: `scan` no longer takes every call that it took",
      "src/units.ts:3 `shop`: `units.Unit.Lb` was removed",
    ]);
  });

  it("says nothing of what moved, widened, was never public or may still be there", async () => {
    const all = {
      "package.json": manifest(),
      "src/index.ts": lines('export * from "./a.js";', 'export { ext } from "./b.js";'),
      "src/a.ts": lines(
        'import { Lib } from "lib";',
        "export function moved() {}",
        "export function wide(a: 'x') {}",
        "export function split(a: number, b?: number) {}",
        "/** @internal */",
        "export function inner() {}",
        "export class A extends Lib { run() {} }",
        "export class B {",
        "  private x() {}",
        "  _y() {}",
        "  /** @internal */",
        "  z() {}",
        "  up() {}",
        "}",
      ),
      "src/b.ts": lines("export function ext() {}", "export function unlisted() {}"),
    };
    const edits = {
      "src/a.ts": lines(
        'import { Lib } from "lib";',
        'export * from "./c.js";',
        "export function wide(a: string, b = 1) {}",
        "export function split(a: number): void;",
        "export function split(a: number, b: number): void;",
        "export function split(...all: number[]) {}",
        "export class A extends Lib {}",
        "class Base { up() {} }",
        "export class B extends Base {}",
      ),
      "src/b.ts": 'export * from "lib";\n',
      "src/c.ts": "export function moved() {}\n",
    };
    expect(await titles(all, edits)).toEqual([]);
    expect(
      await titles({ ...SHOP, "package.json": manifest({ private: true }) }, WITHOUT_TAX),
    ).toEqual([]);
  });

  it("says nothing of members that users never had, or still have", async () => {
    const source = (...parts) =>
      lines(
        `interface Whole { a: 1; ${parts[0]} }`,
        'export interface Part extends Pick<Whole, "a"> {}',
        "export class Made implements Whole { a = 1; }",
        `class Own { constructor(${parts[1]}) {} }`,
        "export type { Own };",
        `export class Mixed { ${parts[2]} }`,
        parts[3],
      );
    expect(
      await titles(
        { ...SHOP, "src/tax.ts": source("b?: 2;", "", "run() {}", "") },
        { "src/tax.ts": source("", "a: 1", "", "Object.assign(Mixed.prototype, more);") },
      ),
    ).toEqual([]);
  });

  it("reads subpaths and their patterns", async () => {
    const exports = {
      ".": { types: "./dist/index.d.ts", import: "./dist/index.js" },
      "./old": "./dist/tax.js",
      "./internal": "./dist/tax.js",
      "./utils/*": "./dist/utils/*.js",
      "./utils/own": null,
    };
    const { "./old": _old, "./internal": _internal, ...kept } = exports;
    const utils = (text) => ({ "src/utils/a.ts": text, "src/utils/own.ts": text });
    expect(
      await titles(
        {
          ...SHOP,
          "package.json": manifest({ exports }),
          ...utils("export const a = 1, b = 2;\n"),
        },
        { "package.json": manifest({ exports: kept }), ...utils("export const a = 1;\n") },
      ),
    ).toEqual([
      "package.json:10 `shop/old` can no longer be imported",
      "src/utils/a.ts:1 `shop/utils/a`: `b` is no longer exported",
    ]);
  });

  it("follows a private workspace package into the one that is published", async () => {
    const all = {
      "package.json": '{ "private": true, "workspaces": ["packages/*"] }',
      "packages/shop/package.json": manifest({ devDependencies: { tax: "workspace:*" } }),
      "packages/shop/src/index.ts": 'export * from "tax";\n',
      "packages/tax/package.json": manifest({ name: "tax", private: true }),
      "packages/tax/src/index.ts": SHOP["src/tax.ts"],
    };
    expect(await titles(all, { "packages/tax/src/index.ts": "export const RATE = 5;\n" })).toEqual([
      "packages/tax/src/index.ts:1 `shop`: `taxOf` is no longer exported",
    ]);
  });

  it("reports once what two packages lose together", async () => {
    const all = {
      "packages/a/package.json": manifest({ name: "a", dependencies: { tax: "workspace:*" } }),
      "packages/a/src/index.ts": 'export * from "tax";\n',
      "packages/a/src/own.ts": "export const own = 1;\n",
      "packages/tax/package.json": manifest({ name: "tax" }),
      "packages/tax/src/index.ts": SHOP["src/tax.ts"],
    };
    const { changes } = await find(all, {
      "packages/a/src/own.ts": null,
      "packages/tax/src/index.ts": "export const RATE = 5;\n",
    });
    expect(changes).toMatchObject([
      {
        title: "Public API of `tax`: `taxOf` is no longer exported",
        evidence: [{ file: "packages/tax/package.json" }, { file: "packages/a/package.json" }],
      },
    ]);
  });

  it("reads CommonJS, unless its exports are computed", async () => {
    const all = {
      "package.json": manifest({ main: "index.js" }),
      "index.js": 'module.exports = require("./lib/a");\n',
      "lib/a.js": lines("function a(x) {}", "function b() {}", "module.exports = { a, b };"),
    };
    const left = lines("function a(x, y) {}", "function b() {}", "module.exports = { a };");
    expect(await titles(all, { "lib/a.js": left })).toEqual([
      "lib/a.js:3 `shop`: `b` is no longer exported",
    ]);
    expect(
      await titles(all, { "lib/a.js": `${left}Object.assign(module.exports, more);\n` }),
    ).toEqual([]);
  });

  it.each([
    ["0.4.1", "0.4.1", "minor", false, "0.5.0, after 0.4.1"],
    ["0.4.1", "0.5.0", "minor", true, "already raises the version to 0.5.0"],
    ["1.2.3", "1.3.0", "major", false, "2.0.0, after 1.2.3"],
    ["1.2.3", "2.0.0", "major", true, "already raises the version to 2.0.0"],
    ["2.0.0-beta.1", "2.0.0-beta.1", "major", true, "already leads up to a major"],
    ["0.0.0-development", "0.0.0-development", "major", false, "needs a major release."],
  ])("weighs the step from %s to %s", async (from, to, bump, isBumped, words) => {
    const { changes } = await find(
      { ...SHOP, "package.json": manifest({ version: from }) },
      { ...WITHOUT_TAX, "package.json": manifest({ version: to }) },
    );
    expect(changes).toMatchObject([
      { bump, isBumped, explanation: expect.stringContaining(words) },
    ]);
  });

  it.each([
    ["major", true],
    ["minor", false],
  ])("weighs a %s changeset", async (bump, isBumped) => {
    const changeset = { ".changeset/a.md": `---\n"shop": ${bump}\n---\n` };
    const { changes } = await find(SHOP, { ...WITHOUT_TAX, ...changeset });
    expect(changes).toMatchObject([{ isBumped }]);
  });
});

describe("a Python distribution", () => {
  const project = '[project]\nname = "shop"\ndynamic = ["version"]\n';
  const before = {
    "pyproject.toml": `${project}[build-system]\nrequires = ["hatchling"]\n`,
    "src/shop/__init__.py": lines(
      "from .cart import Cart, total, tax",
      "from .cart import helper",
      "from os import getcwd",
      '__version__ = "0.3.1"',
      "DEFAULT = helper()",
    ),
    "src/shop/cart.py": lines(
      "class Cart:",
      "    def add(self, item, count=1): ...",
      "    def clear(self): ...",
      "    def _own(self): ...",
      "def total(cart, net=True): ...",
      "def tax(): ...",
      "def helper(): ...",
    ),
    "src/shop/units.py": lines('__all__ = ["kg", "lb"]', "kg = 1", "lb = 2"),
    "src/shop/old/__init__.py": "def a(): ...\n",
    "src/shop/_own/__init__.py": "def b(): ...\n",
  };
  const after = {
    "src/shop/__init__.py": lines(
      "from .cart import Cart, total",
      '__version__ = "0.3.1"',
      "DEFAULT = 1",
    ),
    "src/shop/cart.py": lines(
      "class Cart:",
      "    def add(self, item, number=1): ...",
      "@overload",
      "def total(cart: int): ...",
      "def total(cart, gross=False, net=True): ...",
    ),
    "src/shop/units.py": lines('__all__ = ["kg"]', "kg = 1", "lb = 2"),
    "src/shop/old/__init__.py": null,
    "src/shop/_own/__init__.py": null,
  };

  it("reports what its packages and `__all__` offered", async () => {
    expect(await titles(before, after)).toEqual([
      "pyproject.toml:1 `shop.old` can no longer be imported",
      "src/shop/__init__.py:1 `shop`: `tax` is no longer exported",
      "src/shop/cart.py:2 `shop`: `Cart.add` no longer takes every call that it took",
      "src/shop/cart.py:2 `shop`: `Cart.clear` was removed",
      "src/shop/cart.py:4 `shop`: `total` takes `net` at another position",
      "src/shop/units.py:1 `shop.units`: `lb` is no longer in `__all__`",
    ]);
    expect((await find(before, after)).changes[0].explanation).toContain("0.4.0, after 0.3.1");
  });

  it("counts a plain module's names only if the manual presents them", async () => {
    const all = {
      ...before,
      "src/shop/testing.py": lines("def run(a): ...", "def fake(): ...", "def aid(): ..."),
      "docs/api.rst": lines(".. currentmodule:: shop.testing", ".. autofunction:: run"),
      "README.md": "from shop.testing import fake\n",
      "docs/changes.md": "Added `shop.testing.aid`.\n",
    };
    expect(
      await titles(all, { "src/shop/testing.py": "def run(a, b): ...\n", "README.md": "Shop\n" }),
    ).toEqual([
      "src/shop/testing.py:1 `shop.testing`: `fake` is no longer exported",
      "src/shop/testing.py:1 `shop.testing`: `run` no longer takes every call that it took",
    ]);
  });

  it("leaves an application alone", async () => {
    expect(await titles({ ...before, "pyproject.toml": project }, after)).toEqual([]);
  });

  it("leaves a Django project alone, though it is built as a package", async () => {
    const site = { "manage.py": "run()\n", "shop/wsgi.py": "application = None\n" };
    expect(await titles(before, after)).not.toEqual([]);
    expect(await titles({ ...before, ...site }, after)).toEqual([]);
  });

  it("says nothing of lazy names, spelt-out options or a module that became a package", async () => {
    const all = {
      "setup.py": 'from setuptools import setup\nsetup(name="shop", version="1.0")\n',
      "shop/__init__.py": "from .a import lazy, call\n",
      "shop/a.py": lines("def lazy(): ...", "def call(a, **options): ..."),
      "shop/b.py": lines('__all__ = ["b"]', "def b(): ..."),
    };
    const edits = {
      "shop/__init__.py": lines("from .a import call", "def __getattr__(name): ..."),
      "shop/a.py": "def call(a, *, retries=0): ...\n",
      "shop/b.py": null,
      "shop/b/__init__.py": all["shop/b.py"],
    };
    expect(await titles(all, edits)).toEqual([]);
    expect(await titles(all, { ...edits, "shop/__init__.py": "from .a import call\n" })).toEqual([
      "shop/__init__.py:1 `shop`: `lazy` is no longer exported",
    ]);
  });
});

describe("a Go module", () => {
  const before = {
    "go.mod": "module example.com/shop/v2\n",
    "shop.go": lines(
      "package shop",
      "type Store interface {",
      "\tGet() int",
      "}",
      "type Sealed interface {",
      "\tseal()",
      "}",
      "type Cart struct {",
      "\tSize int",
      "}",
      "func Sum(a, b int) int { return 0 }",
      "func Moved(a interface{}) {}",
      "func Gone() {}",
    ),
    "io.go": 'package shop\nimport "io"\ntype File interface {\n\tio.Closer\n}\n',
    "old/old.go": "package old\nfunc A() {}\n",
    "internal/a/a.go": "package a\nfunc B() {}\n",
    "tool/main.go": "package main\nfunc C() {}\n",
    "shop_test.go": "package shop\nfunc Help() {}\n",
  };
  const after = {
    "shop.go": before["shop.go"]
      .replace("Get() int", "Get() int\n\tPut()")
      .replace("seal()", "seal()\n\tMore()")
      .replace("Size", "size")
      .replace("a, b int", "a int, b string")
      .replace(/func Moved.*/s, ""),
    "io.go": "package shop\ntype File interface {\n\tClose() error\n}\n",
    "moved.go": "package shop\nfunc Moved(a any, more ...int) error { return nil }\n",
    "old/old.go": null,
    "internal/a/a.go": null,
    "tool/main.go": null,
    "shop_test.go": null,
  };

  it("reports what other modules could import", async () => {
    const found = await titles(before, after);
    expect(found.map((each) => each.replace("`example.com/shop/v2`: ", ""))).toEqual([
      "go.mod:1 `example.com/shop/v2/old` can no longer be imported",
      "shop.go:11 `Cart.Size` was removed",
      "shop.go:13 `Gone` is no longer exported",
      "shop.go:13 `Sum` takes `string` in place of `int`",
      "shop.go:4 `Store.Put` was added to an interface that other packages can implement",
    ]);
  });

  it("knows a new major version by the module's path", async () => {
    const [kept] = (await find(before, after)).changes;
    const [raised] = (await find(before, { ...after, "go.mod": "module example.com/shop/v3\n" }))
      .changes;
    expect(kept).toMatchObject({ isBumped: false, explanation: expect.stringContaining("v3") });
    expect(raised.isBumped).toBe(true);
  });
});

describe("bounds", () => {
  it("reads only the changed files when nothing was lost", async () => {
    const change = await capture(SHOP, {
      "src/tax.ts": "export const RATE = 6;\nexport function taxOf(a: number, b = 1) {}\n",
    });
    const read = new Set();
    await findApiChanges({
      ...change,
      tree: { ...change.tree, list: () => Promise.reject(new Error("Listed the tree.")) },
      read(side, paths) {
        for (const path of paths) read.add(path);
        return change.read(side, paths);
      },
    });
    expect([...read]).toEqual(["src/tax.ts"]);
  });

  it("warns of a file that does not parse, and concludes nothing from it", async () => {
    expect(await find(SHOP, { "src/tax.ts": "export const RATE = (;\n" })).toEqual({
      changes: [],
      warnings: [expect.stringContaining("src/tax.ts")],
    });
  });

  it("groups the removals from a large barrel with a cycle", async () => {
    const names = Array.from({ length: 3000 }, (_, n) => `export const a${n} = ${n};`);
    const cycle = 'export * from "./index.js";';
    const { changes } = await find(
      { ...SHOP, "src/tax.ts": lines(cycle, ...names) },
      { "src/tax.ts": lines(cycle) },
    );
    expect(changes).toMatchObject([
      {
        title: "Public API of `shop`: 3000 exports were removed",
        symbols: expect.arrayContaining(["a0", "a2999"]),
      },
    ]);
    expect(JSON.stringify({ ...changes[0], symbols: [] }).length).toBeLessThan(2000);
  });

  it("stops at a chain of re-exports without end, and says so", async () => {
    const chain = Array.from({ length: 40 }, (_, n) => [
      `src/m${n}.ts`,
      n < 39 ? `export * from "./m${n + 1}.js";\n` : SHOP["src/tax.ts"],
    ]);
    expect(
      await find(SHOP, {
        "src/tax.ts": 'export * from "./m0.js";\n',
        ...Object.fromEntries(chain),
      }),
    ).toEqual({ changes: [], warnings: [expect.stringContaining("too much code")] });
  });
});
