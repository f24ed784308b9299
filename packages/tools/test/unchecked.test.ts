import { mergeReports, parseReport, review } from "@codelens/core";
import { formats } from "@codelens/core/formats";
import { toHtml } from "@codelens/core/html";
import { captureChange } from "@codelens/git";
import { createRepo, lines } from "@codelens/testing";
import { planRepositoryReview, reviewRepository } from "@codelens/tools";
import { describe, expect, it } from "vitest";

const reviewOf = (before, after, options) =>
  reviewRepository(createRepo(before).write(after).root, options);
const listed = (entries) => entries.map(({ check, files }) => `${check} ${files}`);

const shop = (method) => ({ "IShop.swift": `protocol IShop { func ${method}() }\n` });
const store = (method) => ({ "store.py": `class Store:\n    def ${method}(self): ...\n` });
const USE = "from store import Store\nStore().get()\n";

describe("what a check does not cover", () => {
  it("is said on every surface, and leaves the review complete", async () => {
    const report = await reviewOf(shop("Pay"), {
      ...shop("Charge"),
      "New.swift": "class New {}\n",
    });
    expect([report.complete, listed(report.unchecked)]).toEqual([
      true,
      ["broken-reference IShop.swift"],
    ]);
    expect(report.summary).toContain("References were not checked in 1 file.");
    for (const format of [...Object.values(formats), toHtml])
      expect(format(report)).toContain("no rules for this language");
    expect((await parseReport(formats.json(report))).unchecked).toEqual(report.unchecked);
  });

  it.each([
    ["a deleted file", { "a.lua": "function a() end\n" }, { "a.lua": null }, "a.lua"],
    [
      "a moved file",
      { "a.swift": "func a() {}\n" },
      { "a.swift": null, "b.swift": "func a() {}\n" },
      "b.swift",
    ],
    [
      "a component that holds a changed name",
      { "a.ts": "export const tax = 1;\n", "Cart.astro": "{tax}\n", "Other.astro": "{sum}\n" },
      { "a.ts": "export const duty = 1;\n" },
      "Cart.astro",
    ],
    [
      "a call on an untyped value",
      { ...store("get"), "b.py": "def f(a):\n    return a.get()\n" },
      store("fetch"),
      "b.py",
    ],
    [
      "a bundle with many short lines",
      { ...store("get"), "b.py": `${USE}${"a=1;".repeat(300_000)}\n${lines(5000, "#")}` },
      store("fetch"),
      "b.py",
    ],
    [
      "a user that does not parse",
      { ...store("get"), "b.py": `${USE}def (\n` },
      store("fetch"),
      "b.py",
    ],
  ])("includes %s", async (_, before, after, path) => {
    const { complete, unchecked } = await reviewOf(before, after);
    expect([complete, listed(unchecked)]).toEqual([true, [`broken-reference ${path}`]]);
  });

  it("is nothing for code with rules, for prose and for ignored files", async () => {
    const report = await reviewOf(
      { ...store("get"), ...shop("Pay"), "a.md": "A\n" },
      { ...store("fetch"), ...shop("Charge"), "a.md": "B\n" },
      { settings: { ignore: ["*.swift"] } },
    );
    expect([report.unchecked, report.warnings]).toEqual([[], []]);
  });

  it("includes all references where there is no tree, or no graph", async () => {
    const repo = createRepo(store("get")).write(store("fetch"));
    const reports = [
      await reviewRepository(repo.root, { patch: repo.git("diff") }),
      await review(await captureChange(repo.root)),
    ];
    for (const { unchecked } of reports)
      expect(listed(unchecked)).toEqual(["broken-reference store.py"]);
  });

  it("includes a submodule that moves on", async () => {
    const repo = createRepo({ "a.txt": "a\n" });
    repo.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},lib`);
    const report = await reviewRepository(repo.root, { staged: true });
    expect(listed(report.unchecked)).toEqual(["all lib"]);
    expect(report.summary).toContain("Nothing was checked in 1 submodule.");
  });
});

describe("a check that cannot finish", () => {
  it("is not what a common name leads to", async () => {
    const others = Array.from({ length: 600 }, (_, n) => [`a${n}.py`, "import store\n{}.get(1)\n"]);
    const before = {
      ...store("get"),
      ...Object.fromEntries(others),
      "z.py": `${USE}${lines(9, "#")}`,
    };
    const report = await reviewOf(before, store("fetch"));
    expect([report.complete, report.findings.map(({ file }) => file)]).toEqual([true, ["z.py"]]);
  });

  it.each([
    ["too large to parse", `${USE}${`# ${"x".repeat(98)}\n`.repeat(90_000)}`],
    ["binary", `${USE}# \0\n`],
  ])("makes the review incomplete where a user is %s", async (why, text) => {
    const repo = createRepo({ ...store("get"), "b.py": text }).write(store("fetch"));
    const report = await reviewRepository(repo.root);
    expect(report).toMatchObject({
      complete: false,
      gaps: [{ cause: "check", files: ["b.py"], reason: expect.stringContaining(why) }],
      summary: expect.stringMatching(/^Incomplete review: a check could not finish\./),
    });
    expect(formats.markdown(report)).toContain("Not checked: `b.py`");
    const ignoring = await reviewRepository(repo.root, { settings: { ignore: ["b.py"] } });
    expect(ignoring.complete).toBe(true);
  });

  it("stays a gap, once, when shards are merged", async () => {
    const repo = createRepo({ ...store("get"), ...shop("Pay"), "b.py": `${USE}# \0\n` });
    repo.write({ ...store("fetch"), ...shop("Charge") });
    const [whole, ...shards] = await Promise.all(
      [undefined, { index: 1, count: 2 }, { index: 2, count: 2 }].map((shard) =>
        reviewRepository(repo.root, { shard }),
      ),
    );
    expect(shards[1].change.description).toMatch(/, only shard 2\/2$/);
    expect(mergeReports(shards)).toEqual(whole);
  });
});

it.each([
  ["nothing changed", {}],
  ["every file is skipped", { "yarn.lock": "a\n" }],
  ["one file could not be read", { "a.py": "\0", "b.py": "b = 1\n" }],
])("gives no low risk where %s", async (_, after) => {
  expect((await reviewOf({ "a.txt": "a\n" }, after)).risk.bucket).toBe("unknown");
});

it("warns of a long rule file only where a model would read it", async () => {
  const repo = createRepo({ "AGENTS.md": lines(3000) }).write({ "a.py": "a = 1\n" });
  expect((await reviewRepository(repo.root)).warnings).toEqual([]);
  expect((await planRepositoryReview(repo.root)).warnings).toEqual([
    expect.stringContaining("AGENTS.md"),
  ]);
});

it("says in SARIF too that a review has only some paths", async () => {
  const report = await reviewOf({}, { "a.py": "a = 1\n", "b.py": "b = 1\n" }, { paths: ["a.py"] });
  expect(formats.sarif(report)).toContain("only a.py");
});

it("names an ignore pattern that would match only further down", async () => {
  const { warnings } = await reviewOf(
    { ".codelens.yml": "ignore: [gen/**]\n" },
    { "app/gen/a.py": "a = 1\n" },
  );
  expect(warnings).toEqual([expect.stringMatching(/`gen\/\*\*`.*app\/gen\/a\.py/)]);
});
