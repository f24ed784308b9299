import { createRepo } from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { find } from "./breaks.js";

const many = (count: number, entry: (index: number) => [string, string]) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)));

const places = ({ references }) => references.map(({ file, line }) => `${file}:${line}`);

describe("bad input", () => {
  it.each(["a.py", "b.py"])("is noted, with no finding, where %s does not parse", async (path) => {
    const repo = createRepo({ "a.py": "def f(): ...\n", "b.py": "from a import f\n" });
    repo.write({ "a.py": "x = 1\n" }).write({ [path]: `${repo.read(path)}de f g(: ...\n` });
    expect(await find(repo)).toEqual({ references: [], warnings: [expect.stringContaining(path)] });
  });

  it("is noted, with no finding, where a name is passed round in a circle", async () => {
    const repo = createRepo({
      "a.ts": "export const f = 1;\n",
      "b.ts": 'export { f } from "./a";\n',
      "app.ts": 'import { f } from "./b";\n',
    }).write({ "a.ts": 'export { f } from "./b";\n' });
    expect(await find(repo)).toEqual({
      references: [],
      warnings: [expect.stringContaining("cycle")],
    });
  });

  it("does not hide a break behind modules that export each other", async () => {
    const repo = createRepo({
      "a.ts": 'export * from "./b";\nexport const f = 1;\n',
      "b.ts": 'export * from "./a";\n',
      "app.ts": 'import { f } from "./b";\n',
    }).write({ "a.ts": 'export * from "./b";\n' });
    expect(places(await find(repo))).toEqual(["app.ts:1"]);
  });

  it("checks every user of a name with 50,000 hits", async () => {
    const repo = createRepo({
      ...many(500, (index) => [`x/${index}.py`, `import tax\n${"thing.run()\n".repeat(100)}`]),
      "tax.py": "def run(): ...\ndef rare(): ...\n",
      "z.py": "from tax import run\n",
      "zz.py": `from tax import rare\n${"x = 1\n".repeat(500)}`,
    });
    const result = await find(repo.write({ "tax.py": "x = 1\n" }));
    expect(places(result)).toEqual(["z.py:1", "zz.py:1"]);
    expect(result.warnings).toEqual([]);
  });

  it("has nothing to note of files that only share a word, and follows re-exports", async () => {
    const repo = createRepo({
      ...many(450, (index) => [`x/${index}.py`, "from os import run\nsize = 1\n"]),
      "shop/tax.py": "def run(): ...\nclass A:\n    size = 1\n",
      "shop/all.py": "from .tax import *\n",
      "shop/__init__.py": "from .all import (\n    run,\n)\n",
      "shop/sub/a.py": "from .. import run\nrun()\n",
      "app.py": "import shop\nshop.run()\n",
    });
    const result = await find(repo.write({ "shop/tax.py": "def run(a): ...\nclass A: ...\n" }));
    expect([places(result), result.warnings]).toEqual([["app.py:2", "shop/sub/a.py:2"], []]);
  });

  it("has nothing to note of a common key that one function took", async () => {
    const repo = createRepo({
      ...many(410, (index) => [`x/${index}.ts`, "export const a = { width: 1 };\n"]),
      "a.ts": "export function draw(box: { width: number; top: number }) {}\n",
      "b.ts": 'import { draw } from "./a";\ndraw({ width: 1, top: 1 });\n',
    });
    const result = await find(
      repo.write({ "a.ts": "export function draw(box: { top: number }) {}\n" }),
    );
    expect([places(result), result.warnings]).toEqual([["b.ts:2"], []]);
  });

  it("does not include a module's type as a type argument", async () => {
    const repo = createRepo({
      "a.ts": "export const f = 1;\n",
      "b.ts": 'import { f } from "./a";\nactual<typeof import("./a")>();\n',
    });
    const result = await find(repo.write({ "a.ts": "export {};\n" }));
    expect([places(result), result.warnings]).toEqual([["b.ts:1"], []]);
  });

  it("reads the code after thousands of comment lines, and after a string that looks like them", async () => {
    const comments = `# ${"word ".repeat(20)}\n\n`.repeat(8000);
    const repo = createRepo({
      "tax.py": "def run(): ...\n",
      "app.py": `import tax\nHELP = """\n# one\n# two"""\n${comments}tax.run()\n`,
    });
    const result = await find(repo.write({ "tax.py": "x = 1\n" }));
    expect([places(result), result.warnings]).toEqual([["app.py:16005"], []]);
  });

  it("checks as many changed files as it has room for, and names the rest", async () => {
    const text = (index) => `f${index} = "${"word ".repeat(2_500_000)}"\n`;
    const repo = createRepo({
      ...many(2, (index) => [`old/${index}.py`, text(index)]),
      "tax.py": "def run(): ...\n",
      "app.py": "from tax import run\n",
    });
    repo.git("mv", "old", "new");
    const result = await find(repo.write({ "tax.py": "x = 1\n" }));
    expect(places(result)).toEqual(["app.py:1"]);
    expect(result.warnings[0]).toMatch(
      /more code than a review compares.*Not checked: new\/1\.py\.$/,
    );
  });

  it("tells of a break once, after megabytes of other code", async () => {
    const lib = (members, type) =>
      `export class A { ${members} }\nexport class B {}\nexport function get(): ${type} { return make(); }\n${"// One of many lines of comment.\n".repeat(70_000)}`;
    const repo = createRepo({
      "lib.ts": lib("size = 1;", "A"),
      "app.ts": 'import { get } from "./lib";\nget().size;\n',
    });
    const { references } = await find(repo.write({ "lib.ts": lib("", "B") }));
    expect(references).toMatchObject([
      { file: "app.ts", line: 2, title: "`size` is no longer on what `get` returns" },
    ]);
  });

  it("shows the first of 50,000 broken uses, and says that there are more", async () => {
    const repo = createRepo({
      "tax.py": "def run(): ...\n",
      "app.py": `import tax\n${"tax.run()\n".repeat(50_000)}`,
    });
    const { references, warnings } = await find(repo.write({ "tax.py": "x = 1\n" }));
    expect(references).toHaveLength(2000);
    expect(warnings).toEqual([expect.stringMatching(/there are more.*app\.py/)]);
  });
});

describe("a review of some paths", () => {
  const before = {
    "lib/a.py": "def f(): ...\ndef g(): ...\n",
    "lib/__init__.py": "from .a import *\n",
    "other.py": "def h(): ...\n",
    "app.py": "from lib import f\nfrom lib import g\nfrom other import h\n",
  };
  const after = {
    "lib/a.py": "x = 1\n",
    "lib/b.py": "def g(): ...\n",
    "lib/__init__.py": "from .a import *\nfrom .b import *\n",
    "other.py": "x = 1\n",
  };

  it.each([{ base: "HEAD" }, { commit: "HEAD" }])(
    "finds what those break anywhere, and sees what the rest mends: %j",
    async (selector) => {
      const repo = createRepo(before).write(after);
      if (selector.commit) repo.commit();
      expect(places(await find(repo, { ...selector, paths: ["lib/a.py"] }))).toEqual(["app.py:1"]);
    },
  );
});
