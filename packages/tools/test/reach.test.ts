import { mergeReports, toMarkdown } from "@codelens/core";
import { createRepo } from "@codelens/testing";
import { reviewRepository } from "@codelens/tools";
import { describe, expect, it } from "vitest";
import { EDITED_CART, SHOP } from "./reviews.js";

const reviewed = (before, after) => reviewRepository(createRepo(before).write(after).root);
const editedShop = (more) => reviewed({ ...SHOP, ...more }, { "src/cart.ts": EDITED_CART });

describe("reach", () => {
  it("counts the users that are sure, in the risk and in a diagram", async () => {
    const report = await editedShop({
      "src/namesake.ts": "function total() {}\ntotal();\n",
      "src/alias.ts": 'import { total as sum } from "./barrel";\n\nsum([]);\n',
      "src/barrel.ts": 'export * from "./cart";\n',
    });
    expect(report.reach).toEqual({
      files: 2,
      tests: 1,
      symbols: [
        {
          name: "total",
          file: "src/cart.ts",
          line: 3,
          users: [
            { file: "src/alias.ts", line: 3, isTest: false },
            { file: "src/checkout.ts", line: 4, isTest: false },
            { file: "test/cart.test.ts", line: 4, isTest: true },
          ],
        },
      ],
    });
    expect(report.risk.reasons).toContain("Used in 2 other files (+5)");
    expect(toMarkdown(report)).toMatch(
      /```mermaid\nflowchart LR\n {2}c0\["total<br\/>src\/cart.ts"\][\s\S]*-\.->\|test\|/,
    );
  });

  it("draws each break from the definition that causes it", async () => {
    const report = await reviewed(
      {
        "lib.py": "def gone():\n    pass\n\ndef size(a):\n    return a\n",
        "a.py": "from lib import gone\n",
        "b.py": "from lib import size\nsize(1)\n",
        "c.py": "from lib import size\nprint(size)\n",
      },
      { "lib.py": "def size(a, b):\n    return a + b\n" },
    );
    const markdown = toMarkdown(report);
    expect(markdown).toContain("The change breaks code in 2 files.");
    expect(markdown.match(/^ {2}c\d.*/gm).map((line) => line.trim())).toEqual([
      'c0["lib.py"]:::changed',
      'c0 ==>|breaks| u0("a.py"):::broken',
      'c1["size<br/>lib.py"]:::changed',
      'c1 ==>|breaks| u1("b.py"):::broken',
      'c1 --> u2("c.py")',
    ]);
  });

  it.each([
    [
      "Python",
      "lib.py",
      "class Box:\n    def size(self):\n        return N\n",
      "app.py",
      "from lib import Box\n\nclass App:\n" +
        "    def other(self):\n        '''\ntext\n        '''\n".repeat(20) +
        "    def run(self):\n        box = Box()\n        return box.size()\n",
    ],
    [
      "Go",
      "lib.go",
      "package app\n\nfunc size() int {\n\treturn N\n}\n",
      "app.go",
      "package app\n\nfunc run() int {\n\treturn size()\n}\n",
    ],
    [
      "Java",
      "Box.java",
      "class Box {\n  static int size() {\n    return N;\n  }\n}\n",
      "App.java",
      "class App {\n  int run() {\n    return Box.size();\n  }\n}\n",
    ],
    [
      "CRLF",
      "lib.py",
      "\uFEFFdef size():\r\n    return N\r\n",
      "app.py",
      "\uFEFFimport lib\r\n\r\nlib.size()\r\n",
    ],
  ])("follows %s", async (_, path, text, user, use) => {
    const report = await reviewed(
      { [path]: text, [user]: use },
      { [path]: text.replace("N", "M") },
    );
    const line = use.split("\n").findLastIndex((each) => each.includes("size()")) + 1;
    expect(report.reach.symbols).toMatchObject([{ users: [{ file: user, line }] }]);
  });

  it.each([
    ["an ignore rule", { ".gitignore": "src/checkout.ts\n" }],
    ["an attribute", { ".gitattributes": "src/checkout.ts -diff\n" }],
  ])("counts a tracked user in spite of %s", async (_, hiding) => {
    const { reach } = await reviewed(SHOP, { "src/cart.ts": EDITED_CART, ...hiding });
    expect(reach).toMatchObject({ files: 1, tests: 1 });
  });

  it("keeps a file's name as text in the diagram", async () => {
    const markdown = toMarkdown(await editedShop({ "src/a](b)`;.ts": SHOP["src/checkout.ts"] }));
    expect(markdown).toContain('("src/a#93;#40;b#41;#96;#59;.ts")');
  });

  it("is not held up by a name with 50,000 hits", async () => {
    const lib = (n) =>
      `export function get() {\n  return ${n};\n}\nexport function rare() {\n  return ${n};\n}\n`;
    const report = await reviewed(
      {
        "lib.ts": lib(1),
        "a.ts": "x.get();\n".repeat(50_000),
        "z.ts": 'import { rare } from "./lib";\nrare();\n',
        "a.test.ts": "",
      },
      { "lib.ts": lib(2) },
    );
    expect(report).toMatchObject({
      findings: [],
      warnings: [],
      reach: { files: 1, symbols: [{ name: "rare" }] },
    });
  });

  it("survives a merge of shards", async () => {
    const { root } = createRepo(SHOP).write({ "src/cart.ts": EDITED_CART });
    const shards = [1, 2].map((index) => reviewRepository(root, { shard: { index, count: 2 } }));
    expect(mergeReports(await Promise.all(shards))).toEqual(await reviewRepository(root));
  });
});

describe("untested-change", () => {
  const TEST = { "test/a.test.ts": 'import { tested } from "../a";\ntested();\n' };
  const fn = (name, body = "") => `export function ${name}() {\n  ${body}\n}\n`;
  const untested = async (before, after) =>
    (await reviewed(before, after)).findings.filter(({ rule }) => rule === "untested-change");

  it("is one low finding for all that no test reaches, through a cycle too", async () => {
    const found = await untested(
      {
        ...TEST,
        "a.ts": fn("tested"),
        "c.ts": `import { ping } from "./b";\n${fn("pong", "ping();")}`,
      },
      {
        "a.ts": fn("tested", "helper();") + fn("helper") + fn("lonely"),
        "b.ts": `import { pong } from "./c";\n${fn("ping", "pong();")}`,
      },
    );
    expect(found).toMatchObject([
      {
        severity: "low",
        source: "graph",
        file: "a.ts",
        line: 7,
        title: "No test reaches `lonely` and 1 other changed function",
        evidence: [{ file: "b.ts", line: 2 }],
      },
    ]);
  });

  it.each([
    ["b.ts", "second"],
    ["c.ts", "first"],
  ])("leaves out the ignored %s alone", async (ignored, name) => {
    const before = { ...TEST, ".codelens.yml": `ignore: [${ignored}]\n` };
    expect(await untested(before, { "b.ts": fn("first"), "c.ts": fn("second") })).toMatchObject([
      { title: `No test reaches \`${name}\``, evidence: [] },
    ]);
  });

  it.each([
    ["a repository with no tests", {}, { "b.ts": fn("fresh") }],
    ["a language with no tests", TEST, { "b.py": "def fresh():\n    pass\n" }],
    [
      "a chain of callers",
      { ...TEST, "a.ts": fn("tested", "mid();"), "m.ts": fn("mid", "fresh();") },
      { "b.ts": fn("fresh") },
    ],
    [
      "an alias",
      { ...TEST, "a.ts": 'export { fresh as tested } from "./b";\n' },
      { "b.ts": fn("fresh") },
    ],
    [
      "code that runs on loading",
      { ...TEST, "a.ts": "app.get('/', fresh);\n" },
      { "b.ts": fn("fresh") },
    ],
    ["a default export", TEST, { "b.ts": "export default function fresh() {}\n" }],
    ["a route", { "test_a.py": "" }, { "b.py": "@app.route('/')\ndef fresh():\n    pass\n" }],
    [
      "a hook of a tested class",
      { "test_a.py": "Walker()\n" },
      { "b.py": "class Walker(Base):\n    def visit_Name(self):\n        pass\n" },
    ],
    [
      "a caller whose line starts with a star",
      {
        "test_a.py": "every()\n",
        "a.py": "def every():\n    return [\n        *fresh(),\n    ]\n",
      },
      { "b.py": "def fresh():\n    pass\n" },
    ],
    [
      "a test in tests.py",
      { "test_a.py": "", "shop/tests.py": "fresh()\n" },
      { "b.py": "def fresh():\n    pass\n" },
    ],
    [
      "a Go method that an interface may call",
      { "a_test.go": "package a\n\nfunc TestA() { io.ReadAll(Src{}) }\n" },
      { "b.go": "package a\n\ntype Src struct{}\n\nfunc (Src) Read() {}\n" },
    ],
    ["a touch-up of unused code", { ...TEST, "b.ts": fn("old") }, { "b.ts": fn("old", "a();") }],
    ["a script", TEST, { "scripts/b.ts": fn("fresh") }],
    ["a file that does not parse", TEST, { "b.ts": `${fn("fresh")}function (((\n` }],
    ["a comment", { ...TEST, "b.ts": fn("old") }, { "b.ts": fn("old", "// why") }],
    [
      "the neighbour of a removal",
      { ...TEST, "b.ts": fn("gone") + fn("old") },
      { "b.ts": fn("old") },
    ],
  ])("is silent for %s", async (_, before, after) => {
    expect(await untested(before, after)).toEqual([]);
  });

  it.each([
    [
      "a Python method",
      { "test_a.py": "Box().old()\n" },
      { "b.py": "class Box:\n    def fresh(self):\n        pass\n" },
      "Box.fresh",
    ],
    [
      "a Go function",
      { "a_test.go": "package a\n" },
      { "b.go": "package a\n\nfunc fresh() {}\n" },
      "fresh",
    ],
    ["an arrow function", TEST, { "b.ts": "export const fresh = () => 1;\n" }, "fresh"],
    [
      "a re-exported function",
      { ...TEST, "a.ts": 'export {\n  fresh,\n} from "./b";\n' },
      { "b.ts": fn("fresh") },
      "fresh",
    ],
    [
      "a removed line",
      { ...TEST, "b.ts": fn("old", "a();\n  b();"), "c.ts": fn("user", "old();") },
      { "b.ts": fn("old", "a();") },
      "old",
    ],
  ])("reports %s", async (_, before, after, name) => {
    expect(await untested(before, after)).toMatchObject([{ title: `No test reaches \`${name}\`` }]);
  });
});
