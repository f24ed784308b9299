import { createRepo } from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { broken, find } from "./breaks.js";

const TYPES =
  "export class A { x = 1; both = 1; run() {} }\nexport class B { y = 1; both = 1; run(n: number) {} }\n";
const lib = (type) => `${TYPES}export function get(): ${type} { return make(); }\n`;
const USE = 'import { get } from "./lib";\n';
const afterChange = (code, [from, to] = ["A", "B"]) =>
  broken({ "lib.ts": lib(from), "app.ts": USE + code }, { "lib.ts": lib(to) });

describe("a function that returns another type", () => {
  it("breaks a use of a member that the new type lacks, and says why", async () => {
    const repo = createRepo({ "lib.ts": lib("A"), "app.ts": `${USE}get().x;\nget().both;\n` });
    expect(await find(repo.write({ "lib.ts": lib("B") }))).toMatchObject({
      warnings: [],
      references: [
        {
          severity: "high",
          file: "app.ts",
          line: 2,
          title: "`x` is no longer on what `get` returns",
          explanation: "`get` now returns `B` in place of `A`. `x` is not there.",
          evidence: [
            { file: "lib.ts", line: 3 },
            { file: "lib.ts", line: 2 },
          ],
        },
      ],
    });
  });

  it.each([
    ["a local variable", "function f() { const a = get(); return a.x; }"],
    ["a variable of the module", "const a = get(); export const f = () => a.x;"],
    ["a pattern", "function f() { const { x } = get(); return x; }"],
    ["a call that no longer fits", "get().run();"],
  ])("is followed through %s", async (_, code) => {
    expect(await afterChange(code)).toEqual([
      expect.stringMatching(/^app.ts:2 .*what `get` returns/),
    ]);
  });

  it("is followed into the items of a list", async () => {
    expect(
      await afterChange("function f() { for (const a of get()) a.x; }", ["A[]", "B[]"]),
    ).toHaveLength(1);
  });

  it("does not hide a removed member behind a default export that is renamed", async () => {
    const source = (type) => lib(type).replace("export function", "export default function");
    const before = {
      "lib.ts": source("A"),
      "index.ts": 'export { default as load } from "./lib";\n',
      "app.ts": 'import { load } from "./index";\nload().x;\n',
    };
    expect(await broken(before, { "lib.ts": source("B").replace("x = 1;", "") })).toEqual([
      "app.ts:2 `x` is no longer on what `get` returns",
    ]);
  });

  it("is reported once where a member of that name is renamed elsewhere", async () => {
    const before = {
      "lib.ts": lib("A"),
      "app.ts": `${USE}get().x;\n`,
      "c.ts": "export class C { x = 1; }\n",
    };
    expect(
      await broken(before, { "lib.ts": lib("B"), "c.ts": "export class C { z = 1; }\n" }),
    ).toEqual(["app.ts:2 `x` is no longer on what `get` returns"]);
  });

  it.each([
    [
      "Python",
      "py",
      "class A:\n    x = 1\nclass B: ...\ndef get() -> TYPE: ...\n",
      "from lib import get\nget().x\n",
    ],
    [
      "Python with no written type",
      "py",
      "class A:\n    x = 1\nclass B: ...\ndef get():\n    return TYPE()\n",
      "from lib import get\nget().x\n",
    ],
    [
      "Go",
      "go",
      "package p\ntype A struct{ X int }\ntype B struct{}\nfunc Get() *TYPE { return nil }\n",
      "package p\nfunc f() int { return Get().X }\n",
    ],
    [
      "Java",
      "java",
      "class A { int x; }\nclass B {}\nclass lib { static TYPE get() { return null; } }\n",
      "class app {\n  int f() { return lib.get().x; } }\n",
    ],
    [
      "a field",
      "ts",
      `${TYPES}export class Box { item: TYPE; }\n`,
      'import { Box } from "./lib";\nnew Box().item.x;\n',
    ],
  ])("is found in %s", async (_, extension, source, use) => {
    const version = (type) => ({ [`lib.${extension}`]: source.replace("TYPE", type) });
    expect(await broken({ ...version("A"), [`app.${extension}`]: use }, version("B"))).toEqual([
      expect.stringContaining(`app.${extension}:2 `),
    ]);
  });

  it.each([
    ["the new type inherits the member", "C", "export class C extends A {}\n"],
    [
      "the new type has a base that is not known",
      "C",
      'import { D } from "dep";\nexport class C extends D {}\n',
    ],
    ["the new type is not the project's", "Date", ""],
    ["the new type is not evident", "any", ""],
    ["the type is only wrapped", "Readonly<A>", ""],
  ])("breaks nothing where %s", async (_, type, more) => {
    const before = { "lib.ts": lib("A"), "app.ts": `${USE}get().x;\n` };
    expect(await broken(before, { "lib.ts": lib(type) + more })).toEqual([]);
  });
});
