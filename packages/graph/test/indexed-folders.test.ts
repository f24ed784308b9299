import { createRepo, openRepo, scratchFolder } from "@codelens/testing";
import { expect, it } from "vitest";
import { callersOf, found, indexOf } from "./indexed.js";

const MONEY = { "shop/money.py": "def round_cents(value):\n    return value\n", "setup.py": "" };
const USE = "from shop.money import round_cents\n\ndef show():\n    return round_cents(1)\n";
const inEach = (folders) =>
  Object.fromEntries(folders.map((folder) => [`${folder}/views.py`, USE]));
const foldersOf = async (root) =>
  (await callersOf(indexOf(root), "round_cents")).map((id) => id.replace(/\/views.*/, "")).sort();

it("indexes tracked code whatever its folder is called", async () => {
  const names = [
    "build",
    "coverage",
    "dist",
    "out",
    "target",
    "target/debug",
    "third_party",
    "vendor",
  ];
  const folders = names.flatMap((name) => [name, `shop/${name}`]).sort();
  expect(await foldersOf(createRepo({ ...MONEY, ...inEach(folders) }).root)).toEqual(folders);
});

it.each(["git", "no git"])(
  "leaves out marked copies and untracked output, with %s",
  async (kind) => {
    const folder = kind === "git" ? createRepo(MONEY) : openRepo(scratchFolder()).write(MONEY);
    folder.write({
      ...inEach([
        "build/lib",
        "vendor/six",
        "lib/site-packages/six",
        "shop/coverage",
        "shop/vendor",
      ]),
      "vendor/six/LICENSE": "MIT\n",
    });
    expect(await foldersOf(folder.root)).toEqual(["shop/coverage", "shop/vendor"]);
  },
);

it("reads UTF-16 with a BOM", async () => {
  const index = indexOf(
    createRepo({ ...MONEY, "views.py": Buffer.from(`\uFEFF${USE}`, "utf16le") }).root,
  );
  expect(await callersOf(index, "round_cents")).toEqual(["views.py#show"]);
  expect(await found(index, "show")).toEqual(["views.py"]);
  expect((await index.expand({ path: "views.py" })).content).toBe(USE.trimEnd());
});
