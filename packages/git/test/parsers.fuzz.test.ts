import { parseChange } from "@codelens/git";
import { addAttributes } from "@codelens/git/files";
import { globMatcher } from "@codelens/git/paths";
import { fuzz, isInputError } from "@codelens/testing/fuzz";
import { expect, it } from "vitest";

const HUNK = "@@ -1,2 +1,2 @@ f()\n a\n-b\n+c\n\\ No newline at end of file\n";
const MODIFIED = `diff --git a/x y b/x y\nindex 1..2 100644\n--- a/x y\t\n+++ b/x y\t\n${HUNK}`;
const PATCHES = [
  MODIFIED,
  `diff --git "a/caf\\303\\251" "b/t\\t\\"x"\nsimilarity index 90%\nrename from "caf\\303\\251"\nrename to "t\\t\\"x"\n`,
  "diff --git a/i b/j\nnew file mode 120000\nBinary files /dev/null and b/j differ\n",
  `diff -ru a/x b/x\n--- a/x\t1970-01-01 00:00:00\n+++ b/x 2020-01-01 00:00:00\n${HUNK}Only in b/d: y\nBinary files a/z and b/z differ\nFile a/l is a link while file b/l is a file\n`,
  `From ${"a".repeat(40)} Mon Sep 17 00:00:00 2001\nSubject: x\n\n---\n x | 1 +\n\n${MODIFIED}-- \n2.4\n\n${MODIFIED.replace("-b\n+c", "-c\n+d")}`,
  MODIFIED.replace(/^.+/gm, "\x1b[1m$&\x1b[m"),
];

it.each([false, true])("reads or refuses a damaged patch, with recount %s", async (recount) => {
  await fuzz(
    PATCHES,
    1000,
    (text) => {
      for (const { path, hunks } of parseChange(text, { recount }).files) {
        expect(path).toMatch(/^[^/]/);
        expect(path.split("/")).not.toContain("..");
        const numbers = hunks.flatMap(({ lines }) => lines.map(({ oldLine }) => oldLine));
        expect(numbers.every((number, at) => number >= (numbers[at - 1] ?? 1))).toBe(true);
      }
    },
    isInputError,
  );
});

it.each(["", "b/..", "/"])("refuses the file name %j", (name) => {
  expect(() => parseChange(`--- a/x\n+++ ${name}\n${HUNK}`)).toThrow("has no name");
});

it("reads any .gitattributes", async () => {
  const sample =
    '# x\n"x\\040y" linguist-generated=true\n**/[a-z]?* -linguist-vendored filter=lfs\n';
  await fuzz([sample], 500, async (text) => {
    const read = async () => new Map([[".gitattributes", { text }]]);
    const change = { ...parseChange(MODIFIED), read };
    await addAttributes(change, "new");
    if (text === sample) expect(change.files[0].attributes).toMatchObject({ generated: true });
  });
});

it("matches by any glob", async () => {
  await fuzz(["src/**/[!a-c]?\\**.ts", "/a/[]x]/**"], 1000, (glob) => {
    // Those who read a glob refuse a longer one.
    expect(globMatcher(glob.slice(0, 2048))("src/a/a/a/xy*z.ts")).toBeTypeOf("boolean");
  });
});

// Quadratic work on any of these would take many minutes.
it("is quick on floods that once made an expression backtrack", () => {
  const floods = [
    `@@ -${"1".repeat(2e6)}\n`,
    `diff --git x${" b/".repeat(1e6)}\ry\nindex 1..2\n`,
    `Binary files${" and".repeat(5e6)}\nOnly in a${": ".repeat(1e7)}\rb\n`,
  ];
  for (const flood of floods)
    expect(parseChange(flood + MODIFIED, { recount: false }).files.at(-1).path).toBe("x y");
  expect(() => parseChange(floods[0], { recount: true })).toThrow("belongs to no file");
});
