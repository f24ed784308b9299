import { describe, expect, it } from "vitest";
import { broken } from "./breaks.js";

describe("a TypeScript member that went", () => {
  const types = (member: string) => `export interface Item { id: string; ${member} }
export interface Other { id: string; ${member} }
export interface Keeps { size: number }
export type Text = string & Item;
type Some<T, K extends keyof T> = Pick<T, K> & Partial<Omit<T, K>>;
interface Plain { a: 1; b: 2 }
export interface Wrapped extends Some<Plain, "a"> { id: string; ${member} }
export class Fault extends Error { declare code: 1; ${member} }
Fault.prototype.code = 1;
export class Long<
  // ${"a comment, which is long ".repeat(12)}
  T
> { ${member} }
export type Handler = (item: Item) => void;
export function take(options: { id?: string; ${member} }) {}
export function View(props: Item) {}
/**
 * declare module "types" {}
 */
`;
  const names = "Item, Other, Keeps, Text, Wrapped, Fault, Long, Handler, take, View";
  const linesBroken = async (uses: string[]) =>
    (
      await broken(
        {
          "types.ts": types("size: number"),
          "app.tsx": `import { ${names} } from "./types";\n${uses.join("\n")}\n`,
        },
        { "types.ts": types("") },
      )
    ).map((each) => uses[Number(/\d+/.exec(each)) - 2]);

  it("is found through whatever gives a value its type", async () => {
    const uses = [
      "const a: Handler = (item) => item.size;",
      "take({ size: 1 });",
      "const b = <View size={1} />;",
      "function c({ size }: Item) {}",
      "const d = (text: Text) => text.size;",
      "const e = (wrapped: Wrapped) => wrapped.size;",
      "const f = (fault: Fault) => fault.size;",
      "const g = (long: Long<1>) => long.size;",
      "const h = (either: Item | Other) => either.size;",
      "function i<T extends Item>(item: T) { item.size; }",
      "const j = (all: Map<string, Item>) => all.get('a').size;",
      "const k = (all: Record<string, { of: Set<Item> }>) => [...all[0].of][0].size;",
      "const l = (all: Item[]) => all.map((item) => item.size);",
      "function n(all: readonly Item[]) { for (const a of [...all].reverse()) a.size; }",
      "const m = new Map<string, Item>(); m.get('a').size;",
    ];
    expect(await linesBroken(uses)).toEqual(uses);
  });

  it("is not reported where another type may have it", async () => {
    expect(
      await linesBroken([
        "const a = (either: Item | Keeps) => either.size;",
        "const b = (either: Item | Unknown) => either.size;",
        "const c = (both: Item & Keeps) => both.size;",
        "const d = (open: Item & Record<string, number>) => open.size;",
        "const e = (all: Map<string, Item>) => all.size;",
        "function f<T extends Item>(item: T): T { return item; } f({ id: '', size: 1 }).size;",
        "const g = (x: Omit<{ of: Item }, 'of'> & { of: Keeps }) => x.of.size;",
        "const h = (x: A | B) => x.of.size; type A = { of: Item }; type B = { of: Keeps };",
      ]),
    ).toEqual([]);
  });

  it.each([
    ["an index signature", "export interface A {\n  [key: string]: number;\n}\n"],
    ["a base from a dependency", 'import { B } from "b";\nexport interface A extends B {}\n'],
    [
      "a generic base",
      "type G<T> = { [K in keyof T as 'name']: 1 };\nexport interface A extends G<A> {}\n",
    ],
    ["a second declaration", "export interface A {}\nexport interface A extends B {}\n"],
    ["a constructor's parameter", 'export class A { constructor(public name = "") {} }\n'],
    ["its prototype", "export class A {}\nObject.assign(A.prototype, more);\n"],
    ["Error", "export class A extends Error {}\n"],
  ])("is not reported where %s may supply it", async (_, text) => {
    const before = {
      "a.ts": "export interface A {\n  name: string;\n}\n",
      "app.ts": 'import { A } from "./a";\nexport const f = (a: A) => a.name;\n',
    };
    expect(await broken(before, { "a.ts": text })).toEqual([]);
  });
});

describe("a Python class", () => {
  it("takes the fields of a data class, and what a built-in base takes", async () => {
    const init = "    def __init__(self, code):\n        self.code = code\n";
    const data = "from dataclasses import dataclass\n@dataclass\nclass Point:\n    x: int\n";
    const classes = (body: string) =>
      `class Fault(Exception):\n${body}class Plain:\n${body}class Foreign(Base):\n${body}`;
    const before = {
      "a.py": `${data}    y: int\n${classes(init)}`,
      "app.py":
        "from a import *\nPoint(1, y=2)\nFault(code=1)\nPlain(1)\nFault(1).code\nFault(1)\nForeign(code=1).code\n",
    };
    expect(await broken(before, { "a.py": data + classes("    pass\n") })).toEqual([
      "app.py:2 This call no longer fits `Point`",
      "app.py:3 This call no longer fits `Fault`",
      "app.py:4 This call no longer fits `Plain`",
      "app.py:5 `Fault.code` is no longer there",
    ]);
  });

  it("may get a member from a new decorator, and a function from an import", async () => {
    const before = {
      "a.py": "class A:\n    size = 1\ndef f(a): ...\n",
      "app.py": "from a import A, f\nf(A().size)\n",
    };
    const after =
      "from lib import sized\n@sized\nclass A: ...\ntry:\n    from fast import f\nexcept ImportError:\n    def f(): ...\n";
    expect(await broken(before, { "a.py": after })).toEqual([]);
  });

  it.each([
    ["__getattr__", "    def __getattr__(self, name): ...\n", ""],
    ["setattr", "    def load(self, k):\n        setattr(self, k, 1)\n", ""],
    ["a function beside it", "    pass\ndef load(a):\n    a.size = 1\n", ""],
    ["its user", "    pass\n", "a.size = 2\n"],
  ])("may get a member from %s", async (_, body, use) => {
    const before = {
      "a.py": "class A:\n    size = 1\n",
      "app.py": `from a import A\na = A()\n${use}print(a.size)\n`,
    };
    expect(await broken(before, { "a.py": `class A:\n${body}` })).toEqual([]);
  });
});

it("finds the key of a Go literal, and knows an embedded struct", async () => {
  const before = {
    "go.mod": "module shop\n",
    "a.go": "package shop\ntype A struct {\n\tSize int\n\tName string\n}\n",
    "use.go": "package shop\nvar a = A{Size: 1}\nfunc f(a A) string { return a.Name }\n",
  };
  const after = "package shop\ntype B struct {\n\tName string\n}\ntype A struct {\n\tB\n}\n";
  expect(await broken(before, { "a.go": after })).toEqual(["use.go:2 `A.Size` is no longer there"]);
});
