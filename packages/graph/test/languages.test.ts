import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { describeLinks, fixtureOf, LANGUAGES, LANGUAGES_FOLDER, linkFiles } from "./fixtures.js";

const describeFiles = async (files) => describeLinks(await linkFiles(files));
const callsIn = async (files) =>
  (await describeFiles(files))
    .split("\n")
    .filter((line) => / calls /.test(line))
    .map((line) => line.trim());

describe.each(LANGUAGES)("%s", (language) => {
  // The whole list, so that a false edge fails as surely as a missing one.
  it("gives exactly the fixture's definitions and edges", async () => {
    await expect(await describeFiles(fixtureOf(language))).toMatchFileSnapshot(
      join(LANGUAGES_FOLDER, language, "fixture.edges.txt"),
    );
  });

  it("gives the same with CRLF, and with the files in another order", async () => {
    const files = Object.entries(fixtureOf(language));
    const other = await linkFiles(
      Object.fromEntries(
        files.toReversed().map(([path, text]) => [path, text.replaceAll("\n", "\r\n")]),
      ),
    );
    expect(describeLinks(other.toReversed())).toBe(await describeFiles(Object.fromEntries(files)));
  });
});

describe("awkward code", () => {
  it("keeps what comes before and after a syntax error", async () => {
    const text = await describeFiles({
      "a.ts": "export function a() {}\nconst = = 1;\nexport function b() { a() }\n",
    });
    expect(text).toContain("a.ts (syntax-error)");
    expect(text).toContain("3 b calls a.ts#a (scope)");
  });

  it("reads what the TypeScript grammar gets wrong", async () => {
    const calls = await callsIn({
      "f.ts": "export function f<T>() {}\n",
      "types.ts": 'export type * from "./f"\nexport { f as g } from "./f" with { type: "x" }\n',
      "use.ts": 'import { f, g } from "./types"\nawait f<string>()\nif (!f<string>()) {}\ng()\n',
    });
    expect(calls).toEqual(["2,3,4 - calls f.ts#f (import)"]);
  });

  it("finds an export whose name its own body uses again", async () => {
    const calls = await callsIn({
      "a.ts":
        "export const jwt = () => async function jwt() {}\nexport function mode() { const mode = 1 }\n",
      "b.ts": 'import { jwt, mode } from "./a"\njwt()\nmode()\n',
    });
    expect(calls).toEqual(["2 - calls a.ts#jwt (import)", "3 - calls a.ts#mode (import)"]);
  });

  it("ends on cycles of re-exports, bases, aliases and settings", async () => {
    const calls = await callsIn({
      "tsconfig.json": '{ "extends": "./tsconfig.json" }',
      "a.ts":
        'export * from "./b"\nexport { loop } from "./b"\nimport { B } from "./b"\nexport class A extends B {}\n',
      "b.ts":
        'export * from "./a"\nexport { loop } from "./a"\nimport { A } from "./a"\nexport class B extends A { run() {} }\n',
      "c.ts":
        'import { A, loop, nothing } from "./a"\nimport "x"\nconst p = q, q = p\nloop(); nothing(); p.x()\nnew A().run()\n',
    });
    expect(calls).toEqual(["5 - calls a.ts#A (import)", "5 - calls b.ts#B.run (type)"]);
  });

  it("takes names that are also members of every object", async () => {
    const calls = await callsIn({
      "package.json": '{ "exports": 7, "imports": "x", "workspaces": true }',
      "a.js": "export function constructor() {}\nexport function __proto__() {}\n",
      "b.js":
        'import { constructor, __proto__, toString } from "./a"\nimport x from "constructor"\nconstructor(); __proto__(); toString(); x()\n',
    });
    expect(calls).toEqual([
      "3 - calls a.js#constructor (import)",
      "3 - calls a.js#__proto__ (import)",
    ]);
  });

  it.each([
    ["a.ts", `f(${"[\n".repeat(20_000)}${"]\n".repeat(20_000)})\nexport function f() {}`],
    ["a.py", `def f(): pass\nx = (f()${"\n.b()".repeat(20_000)})`],
    ["a.js", `export function f() {}\n${"function g() {\n".repeat(3000)}f()${"}\n".repeat(3000)}`],
  ])("survives nesting without end in %s", async (path, text) => {
    expect(await describeFiles({ [path]: text })).toMatch(/ function f /);
  });
});
