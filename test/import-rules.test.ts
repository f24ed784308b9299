import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { openRepo, scratchFolder } from "@codelens/testing";
import { expect, it } from "vitest";

const LINTER = join(import.meta.dirname, "../scripts/lint-imports.js");

function lint(files) {
  const { root } = openRepo(scratchFolder()).write({
    "apps/README": "",
    "packages/README": "",
    ...files,
  });
  const { status, stderr } = spawnSync(process.execPath, [LINTER], { cwd: root, encoding: "utf8" });
  return { status, lines: stderr.split(/\r?\n/).filter(Boolean) };
}

const importing = (pairs) =>
  Object.fromEntries(
    Object.entries(pairs).map(([path, name]) => [path, `export * from "${name}";\n`]),
  );

const FORBIDDEN = {
  "packages/findings/src/a.ts": "@codelens/git",
  "packages/git/src/a.ts": "@codelens/core",
  "packages/git/src/b.ts": "@codelens/findings",
  "packages/core/src/a.ts": "@codelens/tools",
  "packages/core/src/b.ts": "@google/genai",
  "packages/core/src/c.ts": "parse-diff",
  "packages/core/src/d.ts": "../../git/src/index.js",
  "packages/core/src/f.ts": "@codelens/tools/catalogue",
  "packages/core/src/g.ts": "@codelens/graph",
  "packages/graph/src/a.ts": "@codelens/core",
  "packages/graph/src/b.ts": "node:child_process",
  "packages/graph/src/d.ts": "child_process",
  "packages/graph/src/checks/a.ts": "../languages/python/imports.js",
  "packages/tools/src/a.ts": "@codelens/cli",
  "packages/tools/src/b.ts": "commander",
  "packages/tools/src/c.ts": "@modelcontextprotocol/sdk/types.js",
  "packages/tools/src/d.ts": "@octokit/core",
  "packages/tools/src/e.ts": "libsql",
  "packages/tools/src/f.ts": "@codelens/eval",
  "packages/eval/src/a.ts": "web-tree-sitter",
  "packages/unlisted/src/a.ts": "@codelens/git",
  "apps/mcp/src/a.ts": "@modelcontextprotocol/sdk/types.js",
  "apps/mcp/src/protocol/b.ts": "@codelens/cli",
  "apps/action/src/a.ts": "@codelens/mcp",
  "apps/cli/src/a.ts": "isomorphic-git",
  "apps/cli/src/b.ts": "@codelens/testing",
  "apps/cli/src/c.ts": "@actions/core",
};
const ALLOWED = {
  "packages/core/src/e.ts": "@codelens/git",
  "packages/core/src/model/gemini/a.ts": "@google/genai",
  "packages/graph/src/c.ts": "web-tree-sitter",
  "packages/graph/src/checks/b.ts": "../languages/languages.js",
  "packages/graph/src/languages/languages.ts": "./python/index.js",
  "packages/graph/src/languages/cpp/index.ts": "../c/syntax.js",
  "packages/eval/src/b.ts": "@codelens/tools/settings",
  "apps/mcp/src/protocol/a.ts": "@modelcontextprotocol/sdk/types.js",
};

it("refuses each forbidden import, and no other", () => {
  const { status, lines } = lint(importing({ ...FORBIDDEN, ...ALLOWED }));
  expect(status).toBe(1);
  expect(lines.map((line) => line.split(". ")[0]).sort()).toEqual(
    Object.entries(FORBIDDEN)
      .map(([path, name]) => `${path}:1 imports ${name}`)
      .sort(),
  );
  expect(lint(importing(ALLOWED))).toEqual({ status: 0, lines: [] });
});

it.each([
  'import type { B } from "../b/leaf.js";',
  'export type { B } from "../b/leaf.js";',
  'export type B = import("../b/leaf.js").B;',
  'await import("../b/leaf.js");',
])("refuses a circle between folders that is closed by %s", (statement) => {
  const files = {
    "packages/core/src/a/one.ts": `// import "../c/comment.js";\n${statement}\n`,
    "packages/core/src/b/two.ts": 'import type { A } from "../a/leaf.js";\n',
  };
  expect(lint(files)).toEqual({
    status: 1,
    lines: [
      "Folders in a circle: packages/core/src/a → packages/core/src/b → packages/core/src/a",
      "  packages/core/src/a/one.ts:2 imports ../b/leaf.js",
      "  packages/core/src/b/two.ts:1 imports ../a/leaf.js",
    ],
  });
});

it.each([
  [
    "a folder and its subfolder",
    { "apps/cli/src/one.ts": "./io/leaf.js", "apps/cli/src/io/two.ts": "../leaf.js" },
    "apps/cli/src/io → apps/cli/src → apps/cli/src/io",
  ],
  [
    "siblings, through different subfolders",
    { "apps/cli/src/x/a/1.ts": "../../y/a/leaf.js", "apps/cli/src/y/b/1.ts": "../../x/b/leaf.js" },
    "apps/cli/src/x → apps/cli/src/y → apps/cli/src/x",
  ],
  [
    "three folders",
    {
      "apps/cli/src/x/1.ts": "../y/leaf.js",
      "apps/cli/src/y/1.ts": "../z/leaf.js",
      "apps/cli/src/z/1.ts": "../x/leaf.js",
    },
    "apps/cli/src/x → apps/cli/src/y → apps/cli/src/z → apps/cli/src/x",
  ],
])("refuses a circle of %s", (_, imports, circle) => {
  const { status, lines } = lint(importing(imports));
  expect(status).toBe(1);
  expect(lines[0]).toBe(`Folders in a circle: ${circle}`);
  expect(lines).toHaveLength(1 + Object.keys(imports).length);
});
