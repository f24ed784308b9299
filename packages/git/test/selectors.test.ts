import { captureChange } from "@codelens/git";
import { createRepo, lines, scratchFolder } from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { filesWith } from "./files-with.js";
import { outline, textOf } from "./summaries.js";

/** A feature branch with work in every state, while main has moved on. */
function busyRepo() {
  const repo = createRepo({ "kept.txt": "kept\n", "edited.txt": "one\n", ".gitignore": "*.log\n" });
  repo.git("switch", "--create", "feature");
  repo.commit({ "committed.txt": "committed\n" });
  repo.git("switch", "main");
  repo.commit({ "later-on-main.txt": "later\n" });
  repo.git("switch", "feature");
  repo.write({ "staged.txt": "staged\n" }).git("add", "staged.txt");
  return repo.write({ "edited.txt": "two\n", "new/untracked.txt": "new\n", "debug.log": "x\n" });
}

describe("a branch", () => {
  it.each([[{}], [{ base: "main" }]])("is all work since the merge base: %o", async (selector) => {
    expect(outline(await captureChange(busyRepo().root, selector))).toEqual([
      "added committed.txt +1 -0",
      "modified edited.txt +1 -1",
      "added new/untracked.txt +1 -0",
      "added staged.txt +1 -0",
    ]);
  });

  it("leaves the repository as it was", async () => {
    const repo = busyRepo();
    const state = () => [repo.read(".git/index", "hex"), repo.git("count-objects")];
    const before = state();
    await captureChange(repo.root);
    expect(state()).toEqual(before);
  });

  it("takes a tag, an id or an expression as its base", async () => {
    const repo = createRepo({ "a.txt": "a\n" });
    const first = repo.git("rev-parse", "HEAD").trim();
    repo.git("tag", "--annotate", "v1", "--message", "v1");
    repo.commit({ "b.txt": "b\n" });
    for (const base of ["v1", first.slice(0, 7), "HEAD~1", "HEAD@{1}", ":/first"]) {
      const change = await captureChange(repo.root, { base });
      expect([change.base, outline(change)]).toEqual([first, ["added b.txt +1 -0"]]);
    }
  });

  it("follows the remote's default branch, whatever its name", async () => {
    const origin = createRepo({ "a.txt": "a\n" });
    origin.git("switch", "--create", "release");
    origin.commit({ "released.txt": "r\n" });
    const repo = origin.clone();
    repo.git("branch", "main", "origin/main");
    repo.git("switch", "--create", "feature");
    repo.commit({ "b.txt": "b\n" });
    expect(outline(await captureChange(repo.root))).toEqual(["added b.txt +1 -0"]);
  });

  it("leaves out others' work when the local default branch is stale", async () => {
    const origin = createRepo({ "a.txt": "a\n" });
    const repo = origin.clone();
    origin.commit({ "theirs.txt": "theirs\n" });
    repo.git("fetch");
    repo.git("switch", "--create", "feature", "origin/main");
    repo.commit({ "ours.txt": "ours\n" });
    expect(outline(await captureChange(repo.root))).toEqual(["added ours.txt +1 -0"]);
  });

  it("is the unpushed work, on the default branch itself", async () => {
    const repo = createRepo({ "a.txt": "a\n" }).clone();
    repo.commit({ "unpushed.txt": "u\n" });
    expect(outline(await captureChange(repo.root))).toEqual(["added unpushed.txt +1 -0"]);
  });

  it("asks for a base when no branch is plainly the default", async () => {
    const repo = createRepo({ "a.txt": "a\n" });
    repo.git("branch", "--move", "one");
    repo.git("branch", "two");
    await expect(captureChange(repo.root)).rejects.toMatchObject({ code: "no-base" });
  });
});

describe("staged and unstaged work", () => {
  it("are kept apart", async () => {
    const { root } = busyRepo();
    expect(outline(await captureChange(root, { staged: true }))).toEqual([
      "added staged.txt +1 -0",
    ]);
    expect(outline(await captureChange(root, { unstaged: true }))).toEqual([
      "modified edited.txt +1 -1",
      "added new/untracked.txt +1 -0",
    ]);
  });

  it("read a bug that is staged and then fixed from the right side", async () => {
    const repo = createRepo({ "a.js": "first\n" });
    repo.write({ "a.js": "bug\n" }).git("add", "a.js");
    repo.write({ "a.js": "fixed\n" });
    const sides = async (selector) => {
      const change = await captureChange(repo.root, selector);
      return [await textOf(change, "old", "a.js"), await textOf(change, "new", "a.js")];
    };
    expect(await sides({ staged: true })).toEqual(["first\n", "bug\n"]);
    expect(await sides({ unstaged: true })).toEqual(["bug\n", "fixed\n"]);
  });

  it("count a file added with --intent-to-add as unstaged", async () => {
    const repo = createRepo({ "a.txt": "a\n" });
    repo.write({ "b.txt": "b\n" }).git("add", "--intent-to-add", "b.txt");
    expect(outline(await captureChange(repo.root, { staged: true }))).toEqual([]);
    expect(outline(await captureChange(repo.root, { unstaged: true }))).toEqual([
      "added b.txt +1 -0",
    ]);
  });
});

describe.each([
  ["with git", "git"],
  ["without git", "no-such-program"],
])("a commit, %s", (_, git) => {
  const capture = async (repo, commit) => outline(await captureChange(repo.root, { commit, git }));

  it("is compared with its parent, whatever the work tree holds", async () => {
    expect(await capture(busyRepo(), "HEAD")).toEqual(["added committed.txt +1 -0"]);
  });

  it("may be the first", async () => {
    expect(await capture(createRepo({ "a.txt": lines(3) }), "main")).toEqual(["added a.txt +3 -0"]);
  });

  it.each(["main..feature", "main...feature", "main..", "HEAD~1..HEAD"])(
    "may be the range %s",
    async (range) => {
      expect(await capture(busyRepo(), range)).toEqual(["added committed.txt +1 -0"]);
    },
  );

  it("shows what a merge brought to its first parent", async () => {
    const repo = busyRepo();
    repo.commit();
    repo.git("merge", "--no-edit", "main");
    expect(await capture(repo, "HEAD")).toEqual(["added later-on-main.txt +1 -0"]);
    expect(await capture(repo, "HEAD^2")).toEqual(["added later-on-main.txt +1 -0"]);
    expect(await capture(repo, "main..HEAD")).not.toContain("added later-on-main.txt +1 -0");
  });

  it("warns of a range that is the wrong way round", async () => {
    const change = await captureChange(busyRepo().root, { commit: "HEAD..HEAD~1", git });
    expect(change.warnings).toEqual([expect.stringContaining("right way round")]);
  });

  it("can be read from a bare repository", async () => {
    expect(await capture(busyRepo().clone("--bare"), "feature")).toEqual([
      "added committed.txt +1 -0",
    ]);
  });

  it("is refused when a shallow clone lacks its parent", async () => {
    await expect(capture(busyRepo().clone("--depth=1"), "HEAD")).rejects.toMatchObject({
      code: "shallow",
      message: expect.stringContaining("--deepen"),
    });
  });

  it.each(["nope", "nope..main", "HEAD~9", "--output=x", "0".repeat(40)])(
    "is refused when %s names none",
    async (revision) => {
      await expect(capture(busyRepo(), revision)).rejects.toMatchObject({
        code: "unknown-revision",
      });
    },
  );

  it("is refused outside a repository", async () => {
    await expect(capture({ root: scratchFolder() }, "HEAD")).rejects.toMatchObject({
      code: "not-a-repository",
    });
  });
});

describe("paths", () => {
  const files = { "src/a.ts": "a\n", "src/[id].ts": "b\n", "src/i.ts": "i\n", "top.ts": "t\n" };

  it("are relative to the folder, and come back relative to the root", async () => {
    const repo = createRepo({ "kept.txt": "k\n" }).write(files);
    const capture = async (paths) => outline(await captureChange(repo.path("src"), { paths }));
    expect(await capture([])).toHaveLength(4);
    expect(await capture(["."])).toHaveLength(3);
    expect(await capture(["../top.ts", repo.path("src/a.ts")])).toEqual([
      "added src/a.ts +1 -0",
      "added top.ts +1 -0",
    ]);
    expect(await capture(["[id].ts"])).toEqual(["added src/[id].ts +1 -0"]);
  });

  it("leave the names of the other changed files, and the whole tree to search", async () => {
    const repo = createRepo({ "a.ts": "a\n", "b.ts": "b\n", "c.ts": "c\n", "same.ts": "x\n" });
    repo.write({ "a.ts": "x\n", "b.ts": "y\n", "c.ts": null, "new.ts": "x\n" });
    const { elsewhere, tree } = await captureChange(repo.root, { paths: ["a.ts"] });
    expect(elsewhere).toEqual([
      { path: "b.ts", status: "modified" },
      { path: "c.ts", status: "deleted" },
      { path: "new.ts", status: "added" },
    ]);
    expect(await filesWith(tree, ["x"], ["ts"])).toEqual(["a.ts", "new.ts", "same.ts"]);
  });

  it("do not pass off a typing slip as no change", async () => {
    const { root } = createRepo(files);
    await expect(captureChange(root, { paths: ["scr"] })).rejects.toThrow("scr matches no file");
    await expect(captureChange(root, { paths: [".."] })).rejects.toThrow("outside the repository");
    expect((await captureChange(root, { paths: ["src"] })).warnings).toEqual([
      "Nothing changed in src.",
    ]);
  });
});

it.each(["nope", "", "--all", "main\nmain"])("refuses the base %j", async (base) => {
  await expect(captureChange(createRepo({ a: "a" }).root, { base })).rejects.toMatchObject({
    code: "unknown-revision",
  });
});

it("refuses two selectors", async () => {
  await expect(captureChange(".", { staged: true, base: "main" })).rejects.toThrow("only one");
});

it("stops when aborted", async () => {
  await expect(
    captureChange(busyRepo().root, { signal: AbortSignal.abort() }),
  ).rejects.toMatchObject({ name: "AbortError" });
});
