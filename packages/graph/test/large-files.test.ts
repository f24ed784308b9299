import { captureChange } from "@codelens/git";
import { openChangeGraph } from "@codelens/graph";
import { createRepo } from "@codelens/testing";
import { describe, expect, it } from "vitest";

const many = (line) => Array.from({ length: 200 }, (_, n) => line(n)).join("");
const METHODS = many((n) => `    def method_${n}(self, value):\n        return value + ${n}\n\n`);
const PYTHON = {
  "tax.py": "def duty():\n    pass\n",
  "lib.py": `from tax import duty\n\nclass Cart:\n${METHODS}    def last(self):\n        return duty()\n`,
  "use.py": "from lib import Cart\n\nCart().method_150(1)\n",
};
const SCRIPT = {
  "package.json": '{"name": "shop", "version": "1.0.0", "main": "lib.ts"}',
  "lib.ts": many((n) => `export function step${n}(value: number) {\n  return value + ${n};\n}\n\n`),
};

async function found(files, path, from, to) {
  const repo = createRepo(files).write({ [path]: files[path].replace(from, to) });
  const graph = await openChangeGraph(await captureChange(repo.root, { base: "HEAD" }));
  await graph.close();
  return [
    ...graph.findings.map(({ rule, file }) => `${rule} ${file}`),
    ...graph.unchecked.map(({ reason }) => reason),
  ];
}

describe("a large file, of which only the changed parts are compared at first", () => {
  it.each([
    ["an edited body", "value + 150", "value - 150", []],
    [
      "a new parameter",
      "method_150(self, value",
      "method_150(self, value, rate",
      ["broken-reference use.py"],
    ],
    [
      "an import that a distant line needs",
      "from tax import duty\n",
      "",
      ["broken-reference lib.py"],
    ],
    [
      "a class that takes over the methods below",
      "    def method_50(",
      "class Other:\n    def method_50(",
      ["broken-reference use.py"],
    ],
    [
      "a syntax error",
      "value + 150",
      "value + (",
      ["syntax-error lib.py", expect.stringContaining("syntax error")],
    ],
  ])("shows %s", async (_, from, to, expected) => {
    expect(await found(PYTHON, "lib.py", from, to)).toEqual(expected);
  });

  it("shows a lost export", async () => {
    const lost = await found(SCRIPT, "lib.ts", "export function step70", "function step70");
    expect(lost).toEqual(["api-change lib.ts"]);
  });

  it.each([
    ["a regex", "const QUOTE = /`/;"],
    ["a comment", "run(); // a `"],
    ["a string", "run('a', `b`, 'c`');"],
  ])("shows a lost export below a backtick in %s", async (_, line) => {
    const files = { ...SCRIPT, "lib.ts": `${line}\n${SCRIPT["lib.ts"]}` };
    const lost = await found(files, "lib.ts", "export function step70", "function step70");
    expect(lost).toEqual(["api-change lib.ts"]);
  });

  const rows = (line) => `${line}\n`.repeat(40);
  const edited = `${rows("    run();")}    edit(1);\n${rows("    run();")}`;
  it.each([
    ["a private method", `class A {\n  #run() {\n${edited}  }\n}`],
    [
      "a long conditional",
      `const f = ready\n  ? () => {\n${rows("    run();")}  }\n  : () => {\n${edited}  };`,
    ],
    [
      "templates inside a template",
      `function f() {\n  log(\`\${dim(\n    \`a\`,\n  )} b\`);\n${edited}}\nconst g = \`c\`;`,
    ],
    ["parameters that hang", `function f(a,\n           b) {\n${edited}}`],
    ["markup", `const view = (\n  <div>\n    {edit(1)}\n${rows("    <br />")}  </div>\n);`],
  ])("is not parsed whole for %s", async (_, code) => {
    expect(await isParsedWhole(code, "edit(1)", "edit(2)")).toBe(false);
  });

  it.each([
    ["a new export", "const limit = 1;", "const", "export const", false],
    ["an optional field", "interface A {\n  a: 1;\n}", "a: 1;", "a: 1;\n  b?: 2;", false],
    ["a required field", "interface A {\n  a: 1;\n}", "a: 1;", "a: 1;\n  b: 2;", true],
    [
      "an export with another result",
      "function f(): A {}",
      "function f(): A",
      "export function f(): B",
      true,
    ],
  ])("is parsed whole only if others may break: %s", async (_, code, from, to, isWhole) => {
    expect(await isParsedWhole(code, from, to)).toBe(isWhole);
  });
});

/** The facts of the whole file take more room in the cache than its text. */
async function isParsedWhole(code, from, to) {
  const text = `${code}\n\n${SCRIPT["lib.ts"]}`;
  const repo = createRepo({ "lib.tsx": text }).write({ "lib.tsx": text.replace(from, to) });
  const sizes = [];
  const cache = {
    get: async () => undefined,
    set: async (_key, entry) => void sizes.push(JSON.stringify(entry).length),
  };
  const change = await captureChange(repo.root, { base: "HEAD" });
  await (await openChangeGraph(change, { cache, context: false })).close();
  expect(sizes).not.toEqual([]);
  return Math.max(...sizes) >= text.length;
}

describe("the reach of an edit in a large file", () => {
  it("holds the users of the edited method", async () => {
    const repo = createRepo(PYTHON).write({ "lib.py": PYTHON["lib.py"].replace("+ 150", "- 150") });
    const graph = await openChangeGraph(await captureChange(repo.root, { base: "HEAD" }));
    await graph.close();
    expect(graph.reach.symbols).toMatchObject([
      { name: "Cart.method_150", users: [{ file: "use.py", line: 3 }] },
    ]);
  });

  it.each([
    ["export default Cart;\n", []],
    ["", ["untested-change lib.js"]],
  ])("sees a last line of %j", async (last, expected) => {
    const methods = many((n) => `  method${n}(value) {\n    return value + ${n};\n  }\n\n`);
    const files = { "lib.js": `class Cart {\n${methods}}\n\n${last}`, "a.test.js": "it();\n" };
    expect(await found(files, "lib.js", "+ 150", "- 150;\n    one();\n    two()")).toEqual(
      expected,
    );
  });
});
