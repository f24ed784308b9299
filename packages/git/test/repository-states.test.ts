import { existsSync } from "node:fs";
import { captureChange } from "@codelens/git";
import { createRepo, lines, openRepo, scratchFolder } from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { edits, outline, textOf } from "./summaries.js";

function featureBranch(initFlags) {
  const repo = createRepo({ "a.txt": "a\n", "far/kept.txt": "kept\n" }, initFlags);
  repo.git("switch", "--create", "feature");
  repo.commit({ "b.txt": "b\n" });
  return repo;
}

function linkedWorktree() {
  const folder = scratchFolder();
  featureBranch().git("worktree", "add", "--detach", folder);
  return openRepo(folder);
}

it("reviews files before the first commit", async () => {
  const repo = createRepo();
  repo.write({ "staged.txt": "s\n" }).git("add", ".");
  repo.write({ "loose.txt": "l\n" });
  expect(outline(await captureChange(repo.root, { staged: true }))).toEqual([
    "added staged.txt +1 -0",
  ]);
  expect(outline(await captureChange(repo.root))).toHaveLength(2);
});

it.each([
  ["a linked worktree with a detached HEAD", linkedWorktree],
  ["a SHA-256 repository", () => featureBranch(["--object-format=sha256"])],
  [
    "a split index",
    () => {
      const repo = featureBranch();
      repo.git("update-index", "--split-index", "--index-version=4");
      return repo;
    },
  ],
  [
    "a sparse checkout",
    () => {
      const repo = featureBranch();
      repo.git("sparse-checkout", "set", "--sparse-index", "elsewhere");
      return repo;
    },
  ],
])("captures a branch in %s", async (_, make) => {
  const change = await captureChange(make().write({ "c.txt": "c\n" }).root);
  expect(outline(change)).toEqual(["added b.txt +1 -0", "added c.txt +1 -0"]);
  expect(await textOf(change, "new", "far/kept.txt")).toBe("kept\n");
});

it("says how to deepen a clone that lacks the merge base", async () => {
  const repo = featureBranch().clone("--depth=1", "--no-single-branch");
  await expect(captureChange(repo.root, { base: "origin/main" })).rejects.toMatchObject({
    code: "shallow",
    message: expect.stringContaining("fetch-depth: 0"),
  });
});

it("shows the markers of a merge in progress, and does not call the staged side clean", async () => {
  const repo = featureBranch();
  repo.commit({ "a.txt": "ours\n" });
  repo.git("switch", "main");
  repo.commit({ "a.txt": "theirs\n" });
  repo.git("switch", "feature");
  expect(() => repo.git("merge", "main")).toThrow();
  for (const selector of [{}, { unstaged: true }]) {
    const [file] = (await captureChange(repo.root, selector)).files;
    expect(edits(file)).toContain("+1 <<<<<<< HEAD");
  }
  expect((await captureChange(repo.root, { staged: true })).files).toMatchObject([
    { path: "a.txt", failure: expect.stringContaining("unresolved merge conflict") },
  ]);
});

describe("a user's git settings", () => {
  function editedRepo() {
    const body = `${lines(10)}\n${lines(30, "more")}`;
    return createRepo({ "a/café.txt": body, "old.txt": lines(9, "old"), "z.txt": "z\n" }).write({
      "a/café.txt": body.replace("line 9", "nine").replace("more 20", "twenty"),
      "old.txt": null,
      "a/new.txt": lines(9, "old"),
      "z.txt": "zz\n",
      order: "z.txt\n",
    });
  }

  it.each([
    "diff.noprefix=true",
    "diff.mnemonicPrefix=true",
    "diff.srcPrefix=before/",
    "diff.relative=true",
    "diff.external=false",
    "diff.context=0",
    "diff.interHunkContext=50",
    "diff.renames=false",
    "diff.suppressBlankEmpty=true",
    "diff.orderFile=order",
    "color.ui=always",
    "core.quotePath=false",
    "core.bigFileThreshold=1",
    "status.showUntrackedFiles=no",
    "log.showSignature=true",
  ])("change nothing: %s", async (setting) => {
    const repo = editedRepo();
    const expected = (await captureChange(repo.root)).files;
    repo.git("config", ...setting.split("="));
    expect((await captureChange(repo.path("a"))).files).toEqual(expected);
    expect((await captureChange(repo.path("a"), { commit: repo.commit() })).files).toEqual(
      expected,
    );
  });

  it("do not make converted line endings a change", async () => {
    const repo = createRepo({ "a.txt": "one\ntwo\n" });
    repo.git("config", "core.autocrlf", "true");
    const change = await captureChange(repo.write({ "a.txt": "one\r\n2\r\n" }).root);
    expect(edits(change.files[0])).toEqual(["-2 two", "+2 2"]);
  });

  it("run none of the repository's programs", async () => {
    const repo = createRepo({ ".gitattributes": "*.txt diff=own filter=own\n", "a.txt": "a\n" });
    const programs = [
      "diff.own.textconv",
      "diff.own.command",
      "filter.own.clean",
      "core.fsmonitor",
    ];
    for (const key of programs) repo.git("config", key, "echo > .git/ran; cat");
    repo.git("config", "filter.own.required", "true");
    const change = await captureChange(repo.write({ "a.txt": "b\n", "new.txt": "n\n" }).root);
    expect(outline(change)).toEqual(["modified a.txt +1 -1", "added new.txt +1 -0"]);
    expect(existsSync(repo.path(".git/ran"))).toBe(false);
  });
});

describe("without git", () => {
  const git = "no-such-program";

  it.each([[{}], [{ staged: true }], [{ unstaged: true }]])("refuses %o", async (selector) => {
    await expect(captureChange(featureBranch().root, { ...selector, git })).rejects.toMatchObject({
      code: "git-missing",
      message: expect.stringContaining("uncommitted work"),
    });
  });

  it.each([
    ["linked worktree", linkedWorktree],
    ["SHA-256", () => featureBranch(["--object-format=sha256"])],
    ["alternates", () => featureBranch().clone("--reference", featureBranch().root)],
    [
      "partial clone",
      () => {
        const origin = featureBranch();
        origin.git("config", "uploadpack.allowFilter", "true");
        return origin.clone("--filter=blob:none");
      },
    ],
    [
      "replaced objects",
      () => {
        const repo = featureBranch();
        repo.git("replace", "--graft", "HEAD");
        return repo;
      },
    ],
  ])("names the state that it would misread: %s", async (state, make) => {
    await expect(captureChange(make().root, { commit: "HEAD", git })).rejects.toMatchObject({
      code: "git-missing",
      message: expect.stringContaining(state),
    });
  });
});
