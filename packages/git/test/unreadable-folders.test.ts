import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { createRepo } from "@codelens/testing";
import { describe, expect, it } from "vitest";

const NOBODY = 65534;
const isRoot = process.getuid?.() === 0;

/** Root reads everything, so the capture runs in a process that gives that up. */
const CAPTURE = `
import { captureChange } from "@codelens/git";
if (process.getuid() === 0) process.setgroups([]), process.setgid(${NOBODY}), process.setuid(${NOBODY});
const [root, options] = JSON.parse(process.argv[1]);
const { files, elsewhere, tree } = await captureChange(root, options);
const found = await tree.search(["tax"], ["js"]).then((hits) => hits.get("tax"), (error) => error.message);
const outline = files.map(({ path, status, failure }) => path + ": " + (failure ?? status));
console.log(JSON.stringify({ outline, elsewhere, found }));
`;

function captureWith(modes, options = {}, files = {}) {
  const repo = createRepo({
    ".gitignore": "ignored/\n",
    "a.js": "a\n",
    "once/f.js": "f\n",
    "tracked/b.js": "tax\n",
    "tracked/deep/c.js": "tax\n",
    ...files,
  }).write({ "a.js": "tax\n", "new dätä/d.js": "tax\n", "ignored/e.js": "tax\n" });
  repo.write({ ".git/info/exclude": "once/\n" });
  if (isRoot) execFileSync("chown", ["-R", String(NOBODY), repo.root]);
  for (const [path, mode] of Object.entries(modes)) chmodSync(repo.path(path), mode);
  try {
    const args = ["--input-type=module", "--eval", CAPTURE, JSON.stringify([repo.root, options])];
    const env = { ...process.env, HOME: repo.root, GIT_CONFIG_GLOBAL: "/dev/null", LANGUAGE: "de" };
    return JSON.parse(execFileSync(process.execPath, args, { cwd: import.meta.dirname, env }));
  } finally {
    for (const path of Object.keys(modes)) chmodSync(repo.path(path), 0o755);
  }
}

const REFUSED = "the system refused to read this folder (EACCES)";

describe.runIf(process.platform !== "win32")("what cannot be read", () => {
  describe.each([[{}], [{ unstaged: true }]])("%o", (selector) => {
    it.each([
      ["closed", 0o000],
      ["listed but not entered", 0o444],
      ["entered but not listed", 0o111],
    ])("is a failure when a folder is %s, and hides nothing else", (_, mode) => {
      const modes = { tracked: mode, "new dätä": mode, ignored: mode };
      const { outline, found } = captureWith(modes, selector);
      expect(outline).toEqual(["a.js: modified", `new dätä: ${REFUSED}`, `tracked: ${REFUSED}`]);
      expect(found).toContain("a.js");
      expect(found).toBeInstanceOf(Array);
    });

    it("is a failure when a tracked file lies in a closed folder that is ignored", () => {
      const { outline } = captureWith({ once: 0 }, selector);
      expect(outline).toContain("once/f.js: the system refused to read it (EACCES)");
    });
  });

  it("is a failure when it is one file", () => {
    const { outline, found } = captureWith({ "tracked/b.js": 0 });
    expect(outline).toContain("tracked/b.js: the system refused to read it (EACCES)");
    expect(found).toEqual(["a.js", "new dätä/d.js", "tracked/deep/c.js"]);
  });

  it("fails a search when it is a file that git leaves to be decoded", () => {
    const files = { ".gitattributes": "b.js working-tree-encoding=UTF-8\n" };
    const { found } = captureWith({ "tracked/b.js": 0 }, { paths: ["a.js"] }, files);
    expect(found).toMatch(/^git could not read tracked\/b.js/);
  });

  it("stands for a path inside it", () => {
    const { outline } = captureWith({ tracked: 0 }, { paths: ["tracked/deep/c.js"] });
    expect(outline).toEqual([`tracked: ${REFUSED}`]);
  });

  it.each(["tracked", "tracked/b.js", "new dätä"])(
    "fails a search when %s lies outside the reviewed paths",
    (path) => {
      const { outline, elsewhere, found } = captureWith({ [path]: 0 }, { paths: ["a.js"] });
      expect(outline).toEqual(["a.js: modified"]);
      expect(elsewhere.map(({ status }) => status)).not.toContain("deleted");
      expect(found).toMatch(RegExp(`^git could not read ${path}`));
    },
  );
});
