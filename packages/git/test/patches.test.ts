import { Readable } from "node:stream";
import { captureChange, parseChange } from "@codelens/git";
import { readPatch, toPatch } from "@codelens/git/patch";
import { createRepo, lines } from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { edits, outline } from "./summaries.js";

const HUNK = "@@ -1,3 +1,3 @@\n one\n \n-three\n+3\n";
const PATCH = `diff --git a/a.txt b/a.txt\nindex 1..2 100644\n--- a/a.txt\n+++ b/a.txt\n${HUNK}`;

function mixedCommit(message = "change") {
  const repo = createRepo({ "a/é.txt": lines(9), "old.txt": lines(9, "o"), "gone.txt": "g\n" });
  repo.commit(
    {
      "a/é.txt": lines(10),
      "old.txt": null,
      "new name.txt": lines(9, "o"),
      "gone.txt": null,
      "logo.png": Buffer.from([0, 1, 2]),
    },
    message,
  );
  return repo;
}

describe("git's patches", () => {
  it.each([
    "diff HEAD~1",
    "diff HEAD~1 --no-prefix",
    "diff HEAD~1 --binary",
    "diff HEAD~1 --color=always",
    "diff HEAD~1 --stat --patch --unified=0",
    "-c diff.mnemonicPrefix=true diff HEAD~1",
    "show",
    "format-patch --stdout -1",
  ])("equal the captured commit: git %s", async (command) => {
    const repo = mixedCommit("Subject\n\n--- a/phantom\n+++ b/phantom\n@@ -1 +1 @@\n-x\n+y");
    const captured = await captureChange(repo.root, { commit: "HEAD" });
    const parsed = parseChange(repo.git(...command.split(" ")));
    expect(outline(parsed).sort()).toEqual(outline(captured).sort());
    expect(parsed.files.flatMap(edits).sort()).toEqual(captured.files.flatMap(edits).sort());
  });

  it("join a mailed series into one change, numbered at its end", () => {
    const repo = createRepo({ "a.txt": lines(30) });
    repo.commit({ "a.txt": lines(30).replace("line 20", "draft"), "scratch.txt": "s\n" });
    repo.commit({ "a.txt": `top\n${lines(30).replace("line 20", "final")}`, "scratch.txt": null });
    const change = parseChange(repo.git("format-patch", "--stdout", "-2"));
    expect(change.files.map(edits)).toEqual([["+1 top", "-20 line 20", "+21 final"]]);
    expect(() => parseChange(repo.git("log", "--patch"))).toThrow("oldest first");
  });
});

describe("diff -u", () => {
  const stamp = "\t2026-01-02 03:04:05.000000000 +0000";

  it.each([
    ["a.txt.orig", "a.txt", "a.txt"],
    ["old/src/a.txt", "new/src/a.txt", "src/a.txt"],
    ["./my file.txt", "./my file.txt", "my file.txt"],
    ["../../etc/a", "../../etc/a", "etc/a"],
  ])("names %s and %s as %s", (from, to, path) => {
    const change = parseChange(`--- ${from}${stamp}\n+++ ${to}${stamp}\n${HUNK}`);
    expect(outline(change)).toEqual([`modified ${path} +1 -1`]);
  });

  it("accounts for every file that diff -r mentions", () => {
    const change = parseChange(
      [
        `diff -ru old/a.txt new/a.txt\n--- old/a.txt${stamp}\n+++ new/a.txt${stamp}\n${HUNK}`,
        `--- old/b.txt\t1970-01-01 00:00:00 +0000\n+++ new/b.txt${stamp}\n@@ -0,0 +1 @@\n+b\n`,
        "Binary files old/c.png and new/c.png differ\nOnly in old: d.txt\nOnly in new: e.txt\n",
      ].join(""),
    );
    expect(outline(change)).toEqual([
      "modified a.txt +1 -1",
      "added b.txt +1 -0",
      "modified c.png binary",
      "deleted d.txt +0 -0",
      "added e.txt +0 -0",
    ]);
    expect(change.files.at(-1).failure).toContain("diff -ruN");
  });
});

it.each([
  ["CRLF", PATCH.replaceAll("\n", "\r\n")],
  ["a BOM", `\uFEFF${PATCH}`],
  ["text above it", `Please look at this:\n\n${PATCH}`],
  ["blank lines around it", `\n\n${PATCH}\n\n`],
  ["a code fence", `\`\`\`diff\n${PATCH}\`\`\`\n`],
  ["no final newline", PATCH.trimEnd()],
  ["trailing spaces stripped", PATCH.replace(/ +$/gm, "")],
  ["spaces after its headers", PATCH.replace(/^(diff|index|---|\+\+\+|@@).*/gm, "$&  ")],
  ["a list below it", `${PATCH}\nNotes:\n- one\n+1\n`],
  ["a mail signature", `${PATCH}-- \n2.39.5\n`],
])("reads a patch with %s as it does a clean one", (_, patch) => {
  expect(parseChange(patch).files).toEqual(parseChange(PATCH).files);
});

it.each([
  ["prose", "Hello, world\n", "not a patch"],
  ["UTF-16", Buffer.from(PATCH, "utf16le").toString(), "UTF-8"],
  ["a count that is too high", PATCH.replace("-1,3 +1,3", "-1,9 +1,9") + PATCH, "Line 5"],
  ["a count that is too low", `${PATCH}+lost\n`, "more lines than its header counts"],
  ["CR line endings", PATCH.replaceAll("\n", "\r"), "CR alone"],
  ["changed lines after a stray one", `${PATCH}...\n+lost\n`, "Line 11"],
  ["a cut header", PATCH.replace(HUNK, ""), "cut short"],
  ["a hunk with no file", HUNK, "belongs to no file"],
  ["a combined diff", "diff --cc a.txt\n--- a/a.txt\n+++ b/a.txt\n", "combined diff"],
  ["an encoded mail", `Content-Transfer-Encoding: quoted-printable\n\n${PATCH}`, "git mailinfo"],
])("refuses %s", (_, patch, cause) => {
  expect(() => parseChange(patch)).toThrow(
    expect.objectContaining({ code: "bad-patch", message: expect.stringContaining(cause) }),
  );
});

it("recounts a patch written by hand, and loses none of its lines", () => {
  const patch = "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-a\n+b\nno space\n+c\n@@\n+d\n\nThat is all.\n";
  expect(parseChange(patch, { recount: true }).files.map(edits)).toEqual([
    ["-1 a", "+1 b", "+3 c", "+4 d"],
  ]);
});

it("writes a change as a patch that reads the same", async () => {
  const { files } = await captureChange(mixedCommit().root, { commit: "HEAD" });
  const texts = files.filter(({ kind }) => kind === "text");
  texts[0].path = 'say "é"\t.txt';
  const again = parseChange(toPatch(texts));
  expect([outline(again), again.files.map(edits)]).toEqual([
    outline({ files: texts }),
    texts.map(edits),
  ]);
});

it("takes blank text for an empty change, which is what git diff prints for one", () => {
  expect(parseChange("\n").files).toEqual([]);
});

it("keeps the named paths, and refuses one that the patch lacks", () => {
  const patch = mixedCommit().git("show");
  expect(outline(parseChange(patch, { paths: ["./a/"] }))).toEqual(["modified a/é.txt +1 -0"]);
  expect(() => parseChange(patch, { paths: ["b"] })).toThrow("matches no file");
});

it("stops reading an endless stream at the size limit", async () => {
  function* endless() {
    for (const chunk = Buffer.alloc(2 ** 20); ; ) yield chunk;
  }
  await expect(readPatch(Readable.from(endless()))).rejects.toMatchObject({ code: "too-large" });
});

it("refuses more than two million lines", () => {
  expect(() => parseChange("+\n".repeat(2_000_001))).toThrow("2,000,000 lines");
});

it("names the header line that copying has altered", () => {
  const patch = "diff --git a/a b/a\nnew\u00a0file\u00a0mode\u00a0100644\n";
  expect(() => parseChange(patch)).toThrow(/^Line 2 .*Copying from a web page/);
});
