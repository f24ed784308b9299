import { chmodSync, symlinkSync } from "node:fs";
import { captureChange } from "@codelens/git";
import { createRepo, lines, scratchFolder } from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { edits, outline, textOf } from "./summaries.js";

const posix = process.platform !== "win32";
const PNG = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 1]);

const WAYS = {
  "in the work tree": (repo) => captureChange(repo.root),
  staged(repo) {
    repo.git("add", "--all");
    return captureChange(repo.root, { staged: true });
  },
  committed: (repo) => captureChange(repo.root, { commit: repo.commit() }),
  "committed, without git": (repo) =>
    captureChange(repo.root, { commit: repo.commit(), git: "no-such-program" }),
};

describe.each(Object.entries(WAYS))("%s", (_, capture) => {
  it("tells renames, deletions, binaries and empty files apart", async () => {
    const repo = createRepo({
      "moved.txt": lines(20, "moved"),
      "reworked.txt": lines(20),
      "gone.txt": lines(2, "gone"),
    }).write({
      "moved.txt": null,
      "to b/moved.txt": lines(20, "moved"),
      "reworked.txt": null,
      "renamed.txt": lines(21),
      "gone.txt": null,
      "logo.png": PNG,
      "empty.txt": "",
    });
    const change = await capture(repo);
    expect(outline(change)).toEqual([
      "added empty.txt +0 -0",
      "deleted gone.txt +0 -2",
      "added logo.png binary",
      "renamed reworked.txt>renamed.txt +1 -0",
      "renamed moved.txt>to b/moved.txt +0 -0",
    ]);
    expect(await textOf(change, "old", "gone.txt")).toBe(lines(2, "gone"));
    expect([...(await change.read("new", ["gone.txt", "moved.txt"]))]).toEqual([]);
  });

  it("gives quoted names as they really are, and reads both sides of each", async () => {
    const odd = posix ? ['say "hi".ts', "tab\there.ts", "line\nbreak.ts"] : [];
    const names = ["café.ts", "日本語/😀.ts", "a b/c d.ts", "-rf", "a/a/b.ts", ...odd].sort();
    const filled = (word) => Object.fromEntries(names.map((name) => [name, `${word} ${name}\n`]));
    const change = await capture(createRepo(filled("old")).write(filled("new")));
    expect(change.files.map((file) => file.path)).toEqual(names);
    for (const side of ["old", "new"]) {
      const read = [...(await change.read(side, names))].map(([name, { text }]) => [name, text]);
      expect(Object.fromEntries(read)).toEqual(filled(side));
    }
  });

  it("takes lines that look like file headers for content", async () => {
    const repo = createRepo({ "q.sql": "one\n-- a/x\nthree\n" });
    const change = await capture(repo.write({ "q.sql": "one\n++ b/y\nthree\n" }));
    expect(change.files.map(edits)).toEqual([["-2 -- a/x", "+2 ++ b/y"]]);
  });

  it("numbers lines rightly after a missing final newline", async () => {
    const change = await capture(createRepo({ a: "one\ntwo" }).write({ a: "one\ntwo\nthree" }));
    expect(edits(change.files[0])).toEqual(["-2 two", "+2 two", "+3 three"]);
  });

  it("keeps the carriage returns of a CRLF file", async () => {
    const change = await capture(createRepo({ a: "one\r\n" }).write({ a: "one\r\ntwo\r\n" }));
    expect(edits(change.files[0])).toEqual(["+2 two\r"]);
  });

  it("lets content, and not .gitattributes, decide what is binary", async () => {
    const repo = createRepo({ ".gitattributes": "*.js -diff\n*.png diff\n", "a.js": "one\n" });
    expect(outline(await capture(repo.write({ "a.js": "two\n", "b.png": PNG })))).toEqual([
      "modified a.js +1 -1",
      "added b.png binary",
    ]);
  });

  it("reads linguist attributes, the nearest file last", async () => {
    const repo = createRepo({
      ".gitattributes": "\uFEFF*.gen.ts linguist-generated\r\n/libs/** linguist-vendored=true\r\n",
      "own/.gitattributes": "*.gen.ts -linguist-generated\n",
    }).write({ "deep/a.gen.ts": "a\n", "libs/x/b.js": "b\n", "own/c.gen.ts": "c\n", "z.ts": "z" });
    expect((await capture(repo)).files.map((file) => file.attributes)).toEqual([
      { generated: true },
      { vendored: true },
      { generated: false },
      undefined,
    ]);
  });

  it("shows a submodule's move as one entry", async () => {
    const inner = createRepo({ "a.txt": "a\n" });
    const second = inner.commit({ "a.txt": "b\n" });
    const repo = createRepo({ "top.txt": "t\n" });
    repo.git("submodule", "add", inner.root, "inner");
    repo.commit();
    repo.git("-C", "inner", "checkout", `${second}~1`);
    expect(outline(await capture(repo))).toEqual(["modified inner submodule"]);
  });

  it.runIf(posix)("shows changes of mode and of type", async () => {
    const repo = createRepo({ "run.sh": "echo\n", "now-a-link": "text\n" });
    chmodSync(repo.path("run.sh"), 0o755);
    symlinkSync("run.sh", repo.write({ "now-a-link": null }).path("now-a-link"));
    expect((await capture(repo)).files).toMatchObject([
      { path: "now-a-link", status: "modified", kind: "symlink" },
      { path: "run.sh", oldMode: "100644", newMode: "100755", hunks: [] },
    ]);
  });

  it.runIf(posix)("reads nothing outside the root or in .git", async () => {
    const outside = createRepo({ "private.txt": "outside text\n" });
    const repo = createRepo({ "a.txt": "a\n" });
    symlinkSync(outside.path("private.txt"), repo.path("file-link"));
    symlinkSync(outside.root, repo.path("folder-link"));
    const change = await capture(repo);
    const paths = ["file-link", "folder-link/private.txt", outside.path("private.txt"), "../x"];
    const read = await change.read("new", [...paths, ".git/HEAD"]);
    expect(outline(change)).toEqual(["added file-link symlink", "added folder-link symlink"]);
    expect(JSON.stringify([change.files, [...read]])).not.toMatch(/outside text|refs\/heads/);
  });
});

it.runIf(posix)("captures untracked files of any kind as unstaged work", async () => {
  const repo = createRepo({ "a.txt": "a\n" });
  repo.write({ "back\\slash.ts": "b\n", empty: "", "logo.png": PNG });
  symlinkSync("a.txt", repo.path("link"));
  expect(outline(await captureChange(repo.root, { unstaged: true }))).toEqual([
    "added back\\slash.ts +1 -0",
    "added empty +0 -0",
    "added link symlink",
    "added logo.png binary",
  ]);
});

it("lists an untracked repository without entering it", async () => {
  const repo = createRepo({ "a.txt": "a\n" });
  repo.git("clone", "--quiet", createRepo({ "inner.txt": "i\n" }).root, "nested");
  expect(outline(await captureChange(repo.root))).toEqual(["added nested submodule"]);
});

it.runIf(posix)("reads any number of files with one git process", async () => {
  const names = Array.from({ length: 200 }, (_, index) => `file${index}.txt`);
  const repo = createRepo(Object.fromEntries(names.map((name) => [name, `${name}\n`])));
  const spy = createRepo().write({ git: '#!/bin/sh\necho >> "$0.log"\nexec git "$@"\n' });
  chmodSync(spy.path("git"), 0o755);
  const change = await captureChange(repo.root, { commit: "HEAD", git: spy.path("git") });
  const before = spy.read("git.log").length;
  expect((await change.read("new", names)).size).toBe(200);
  expect(spy.read("git.log").length - before).toBeLessThanOrEqual(1);
});

it("refuses a folder that is not there", async () => {
  await expect(captureChange(`${scratchFolder()}/absent`)).rejects.toThrow("is not a folder");
});

it("refuses a diff above 50 MB, and names the file", async () => {
  const repo = createRepo({ "a.txt": "a\n" });
  repo.write({ "dump.csv": `${"x".repeat(1023)}\n`.repeat(51 * 1024) });
  await expect(captureChange(repo.root)).rejects.toMatchObject({
    code: "too-large",
    message: expect.stringMatching(/50 MB.*dump\.csv/),
  });
});
