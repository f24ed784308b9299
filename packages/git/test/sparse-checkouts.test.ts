import { existsSync, readdirSync, utimesSync } from "node:fs";
import { captureChange } from "@codelens/git";
import { readAttributes, worktreeAttributes } from "@codelens/git/files";
import { sparseAwareReader } from "@codelens/git/repository";
import { createRepo, openRepo, scratchFolder } from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { filesWith } from "./files-with.js";
import { outline, textOf } from "./summaries.js";

const FILES = { "in/lib.js": "tax\n", "out/use.js": "\ntax\n", "out/deep/too.js": "tax too\n" };
const places = (hits) => hits.map(({ path, line }) => `${path}:${line}`);

describe.each([
  ["a cone", ["--cone", "in"]],
  ["patterns", ["--no-cone", "/in/"]],
  ["a sparse index", ["--cone", "--sparse-index", "in"]],
])("a sparse checkout by %s", (_, flags) => {
  function sparse() {
    const repo = createRepo(FILES);
    repo.git("sparse-checkout", "set", ...flags);
    expect(existsSync(repo.path("out"))).toBe(false);
    return repo.write({ "in/lib.js": "duty\n", "in/new.js": "tax\n" });
  }

  it.each([[{}], [{ unstaged: true }]])("is read and searched whole: %o", async (selector) => {
    const change = await captureChange(sparse().root, selector);
    expect(outline(change)).toEqual(["modified in/lib.js +1 -1", "added in/new.js +1 -0"]);
    expect(change.warnings).toEqual([]);
    const users = ["in/new.js", "out/deep/too.js", "out/use.js"];
    expect((await change.tree.list()).sort()).toEqual(["in/lib.js", ...users]);
    expect(await filesWith(change.tree, ["tax"], ["js"])).toEqual(users);
    expect(places(await change.tree.find(["tax"], { limit: 9 }))).toEqual([
      "in/new.js:1",
      "out/deep/too.js:1",
      "out/use.js:2",
    ]);
    expect(await textOf(change, "new", "out/use.js")).toBe("\ntax\n");
  });

  it("has a new file that was put outside it", async () => {
    const change = await captureChange(sparse().write({ "out/new.js": "n\n" }).root);
    expect(outline(change).slice(2)).toEqual(["added out/new.js +1 -0"]);
  });

  it("knows a path that is left out from one that is misspelt", async () => {
    const { root } = sparse();
    const { warnings } = await captureChange(root, { paths: ["out"] });
    expect(warnings).toEqual(["Nothing changed in out."]);
    await expect(captureChange(root, { paths: ["ou"] })).rejects.toThrow("matches no file");
  });

  it("gives the files that are left out, and not those that were deleted", async () => {
    const { root } = sparse().write({ "in/lib.js": null });
    const read = await sparseAwareReader(root)(["in/lib.js", "in/new.js", "out/use.js", "none"]);
    expect(Object.fromEntries(read)).toEqual({
      "in/new.js": { text: "tax\n" },
      "out/use.js": { text: "\ntax\n" },
    });
  });

  it("is still read after a read that was aborted", async () => {
    const read = sparseAwareReader(sparse().root);
    await expect(read(["out/use.js"], AbortSignal.abort())).rejects.toThrow();
    expect((await read(["out/use.js"])).get("out/use.js")).toEqual({ text: "\ntax\n" });
  });
});

it("knows the attributes that a sparse, linked worktree leaves out", async () => {
  const repo = createRepo({ ...FILES, ".gitattributes": "in/** filter=git-crypt\n" });
  const linked = openRepo(scratchFolder());
  repo.git("worktree", "add", "--detach", linked.root);
  linked.git("sparse-checkout", "set", "--no-cone", "/in/");
  const attributesOf = await readAttributes(worktreeAttributes(linked.root), ["in/lib.js"]);
  expect(attributesOf({ path: "in/lib.js" })).toEqual({ filter: "git-crypt" });
});

describe.each(["assume-unchanged", "skip-worktree"])("a file marked %s", (mark) => {
  function marked() {
    const repo = createRepo({ "db.js": "public\n", "touched.js": "same\n" });
    repo.git("update-index", `--${mark}`, "db.js", "touched.js");
    utimesSync(repo.path("touched.js"), 1e9, 1e9);
    return repo.write({ "db.js": "my private copy\n", "new.js": "new\n" });
  }

  it("has its edits named, and neither read nor searched", async () => {
    const repo = marked();
    const index = repo.read(".git/index", "hex");
    const change = await captureChange(repo.root);
    expect(outline(change)).toEqual(["added new.js +1 -0"]);
    expect(change.warnings).toEqual([
      expect.stringMatching(RegExp(`^The edits to db.js were not reviewed.*--no-${mark} `)),
    ]);
    expect(await textOf(change, "new", "db.js")).toBe("public\n");
    expect(await filesWith(change.tree, ["public"], ["js"])).toEqual(["db.js"]);
    expect(await filesWith(change.tree, ["private"], ["js"])).toEqual([]);
    expect(repo.read(".git/index", "hex")).toBe(index);
  });

  it("is not named in a review of other paths", async () => {
    expect((await captureChange(marked().root, { paths: ["new.js"] })).warnings).toEqual([]);
  });
});

describe.each([[{ base: "main" }], [{ staged: true }], [{ commit: "HEAD..HEAD" }]])(
  "a partial clone: %o",
  (selector) => {
    function partial() {
      const origin = createRepo({ ...FILES, "out/notes.md": "notes\n" });
      origin.git("config", "uploadpack.allowFilter", "true");
      const repo = origin.clone("--filter=blob:none", "--sparse");
      repo.git("sparse-checkout", "set", "in");
      return repo;
    }

    it("fetches just the files to search, in one request", async () => {
      const repo = partial();
      const packs = () =>
        readdirSync(repo.path(".git/objects/pack")).filter((name) => name.endsWith(".pack"));
      const before = packs().length;
      const { tree } = await captureChange(repo.root, selector);
      expect(await filesWith(tree, ["tax"], ["js"])).toEqual(Object.keys(FILES).sort());
      expect(packs()).toHaveLength(before + 1);
      const objects = repo.git("rev-list", "--objects", "--missing=print", "HEAD");
      expect(objects.match(/^\?/gm)).toHaveLength(1);
    });

    it.each([
      ["is out of reach", (repo) => repo.git("remote", "set-url", "origin", scratchFolder())],
      ["was removed", (repo) => repo.git("remote", "remove", "origin")],
    ])("fails to search or read when its remote %s", async (_, cutOff) => {
      const repo = partial();
      cutOff(repo);
      const change = await captureChange(repo.root, selector);
      const lacks = "lacks the contents of out/deep/too.js and out/use.js";
      await expect(filesWith(change.tree, ["tax"], ["js"])).rejects.toThrow(lacks);
      await expect(change.tree.find(["tax"], { limit: 9 })).rejects.toThrow("out/use.js");
      await expect(change.read("new", ["out/use.js"])).rejects.toMatchObject({
        code: "git-failed",
      });
      expect([...(await change.read("new", ["in/lib.js", "none"])).keys()]).toEqual(["in/lib.js"]);
    });
  },
);
