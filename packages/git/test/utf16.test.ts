import { Readable } from "node:stream";
import { captureChange, parseChange } from "@codelens/git";
import { decodeText } from "@codelens/git/files";
import { readPatch } from "@codelens/git/patch";
import { createRepo, lines } from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { filesWith } from "./files-with.js";
import { edits, outline, textOf } from "./summaries.js";

const littleEndian = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
const ORDERS = [
  ["little-endian", littleEndian],
  ["big-endian", (text) => littleEndian(text).swap16()],
];

function staged(repo) {
  repo.git("add", "--all");
  return captureChange(repo.root, { staged: true });
}

const WITH_GIT = {
  "a branch": (repo) => captureChange(repo.root),
  unstaged: (repo) => captureChange(repo.root, { unstaged: true }),
  staged,
  "a commit": (repo) => captureChange(repo.root, { commit: repo.commit() }),
  "a range": (repo) => captureChange(repo.root, { commit: `HEAD~1..${repo.commit()}` }),
};
const WAYS = {
  ...WITH_GIT,
  "without git": (repo) => captureChange(repo.root, { commit: repo.commit(), git: "no-such" }),
};

it.each([...ORDERS, ["UTF-8", (text) => Buffer.from(`\uFEFF${text}`)]])(
  "decodes %s and drops its BOM",
  (_, encode) => expect(decodeText(encode("größe 😀\r\n"))).toBe("größe 😀\r\n"),
);

describe.each(Object.entries(WAYS))("%s", (_, capture) => {
  it.each(ORDERS)("has the lines of %s files", async (_, encode) => {
    const repo = createRepo({ "edited.ps1": encode("a\r\nb\r\n"), "gone.sql": encode(lines(40)) });
    repo.write({ "edited.ps1": encode("a\r\né\r\n"), "gone.sql": null, new: encode("日本語") });
    const change = await capture(repo);
    expect(outline(change)).toEqual([
      "modified edited.ps1 +1 -1",
      "deleted gone.sql +0 -40",
      "added new +1 -0",
    ]);
    expect(edits(change.files[0])).toEqual(["-2 b\r", "+2 é\r"]);
    expect(edits(change.files[2])).toEqual(["+1 日本語"]);
    expect(await textOf(change, "old", "edited.ps1")).toBe("a\r\nb\r\n");
    expect(await textOf(change, "new", "edited.ps1")).toBe("a\r\né\r\n");
  });

  it("shows only the edits when the encoding changes", async () => {
    const text = lines(9);
    const repo = createRepo({ a: text, b: `\uFEFF${text}`, c: littleEndian(text), d: text });
    repo.write({ a: littleEndian(text), b: littleEndian(text), c: `\uFEFF${text}` });
    const change = await capture(repo.write({ d: littleEndian(lines(10)) }));
    expect(change.files.map(({ kind }) => kind)).toEqual(["text", "text", "text", "text"]);
    expect(change.files.map(edits)).toEqual([[], [], [], ["+10 line 10"]]);
  });

  it("decodes a file that an attribute makes git diff byte by byte", async () => {
    const repo = createRepo({ ".gitattributes": "* diff\n", "a.sql": littleEndian(lines(20)) });
    const change = await capture(repo.write({ "a.sql": littleEndian(lines(21)) }));
    expect(change.files.map(edits)).toEqual([["+21 line 21"]]);
  });

  it("keeps the BOM of UTF-8, as git's patches and stored hashes do", async () => {
    const change = await capture(createRepo({}).write({ a: "\uFEFFone\n" }));
    expect(edits(change.files[0])).toEqual(["+1 \uFEFFone"]);
    expect(await textOf(change, "new", "a")).toBe("\uFEFFone\n");
  });

  it("takes a binary that starts like a BOM for binary", async () => {
    const repo = createRepo({}).write({ "a.bin": Buffer.from([0xff, 0xfe, 1, 2, 0, 0, 3]) });
    expect(outline(await capture(repo))).toEqual(["added a.bin binary"]);
  });

  it("takes text with UTF-16 appended for binary", async () => {
    const repo = createRepo({ "a.sql": lines(2000) });
    const mixed = Buffer.concat([Buffer.from(lines(2000)), Buffer.from("more\r\n", "utf16le")]);
    expect(outline(await capture(repo.write({ "a.sql": mixed })))).toEqual([
      "modified a.sql binary",
    ]);
  });

  it("reads .gitattributes", async () => {
    const repo = createRepo({ ".gitattributes": littleEndian("*.ts linguist-generated\r\n") });
    const { files } = await capture(repo.write({ "a.ts": "a\n" }));
    expect(files[0].attributes).toEqual({ generated: true });
  });
});

describe.each(Object.entries(WITH_GIT))("%s", (_, capture) => {
  it.each(ORDERS)("finds words in %s files", async (_, encode) => {
    const repo = createRepo({
      "a.cs": encode("taxes\r\ntax(tax)\r\n"),
      "b.cs": "tax\n",
      "c.cs": encode("syntax\r\n"),
    });
    const { tree } = await capture(repo.write({ "d.cs": encode("a tax") }));
    expect(await filesWith(tree, ["syntax"], ["cs", "vb"])).toEqual(["c.cs"]);
    expect(await filesWith(tree, ["tax"], ["vb"])).toEqual([]);
    expect(await filesWith(tree, ["tax"], ["cs"])).toEqual(["a.cs", "b.cs", "d.cs"]);
    const hits = await tree.find(["tax", "a"], { wholeWords: true, limit: 9 });
    expect(hits.map(({ path, line, text }) => `${path}:${line} ${text}`)).toEqual([
      "a.cs:2 tax",
      "a.cs:2 tax",
      "b.cs:1 tax",
      "d.cs:1 a",
      "d.cs:1 tax",
    ]);
  });

  it.each([
    ["UTF-16", littleEndian],
    ["UTF-16LE", (text) => Buffer.from(text, "utf16le")],
  ])("follows working-tree-encoding=%s", async (name, encode) => {
    const repo = createRepo({
      ".gitattributes": `*.ps1 text working-tree-encoding=${name}\n`,
      "a.ps1": encode("one\n"),
      "same.ps1": encode("two\n"),
    });
    const change = await capture(repo.write({ "a.ps1": encode("2\n"), "b.ps1": encode("two\n") }));
    expect(change.files.map(edits)).toEqual([["-1 one", "+1 2"], ["+1 two"]]);
    expect(await textOf(change, "new", "a.ps1")).toBe("2\n");
    expect(await filesWith(change.tree, ["two"], ["ps1"])).toEqual(["b.ps1", "same.ps1"]);
  });
});

describe("a patch", () => {
  it.each(ORDERS)("may be saved %s with CRLF, and arrive a byte at a time", async (_, encode) => {
    const patch = createRepo({ "é.js": "one\n" }).write({ "é.js": "größe 😀\n" }).git("diff");
    const bytes = Array.from(encode(patch.replaceAll("\n", "\r\n")), (byte) => Buffer.of(byte));
    const { files } = parseChange(await readPatch(Readable.from(bytes)));
    expect(files).toEqual(parseChange(patch).files);
    expect(edits(files[0])).toEqual(["-1 one", "+1 größe 😀"]);
  });

  it.each([[[]], [["--text"]], [["--binary"]]])("of UTF-16 made with %j is binary", (flags) => {
    const repo = createRepo({ "a.ps1": littleEndian(lines(20)) });
    const patch = repo.write({ "a.ps1": littleEndian(lines(21)) }).git("diff", ...flags);
    expect(parseChange(patch).files).toMatchObject([{ kind: "binary", hunks: [] }]);
  });
});
