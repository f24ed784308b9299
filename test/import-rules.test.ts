import { join } from "node:path";
import { expect, it } from "vitest";
import { freshCheckout, ROOT, shell } from "./checkout.js";

const FORBIDDEN = {
  "packages/git/src/a.ts": "@codelens/core",
  "packages/core/src/a.ts": "@codelens/tools",
  "packages/core/src/b.ts": "@google/genai",
  "packages/core/src/c.ts": "parse-diff",
  "packages/core/src/d.ts": "../../git/src/index.js",
  "packages/core/src/g.ts": "@codelens/graph",
  "packages/graph/src/a.ts": "@codelens/core",
  "packages/graph/src/b.ts": "node:child_process",
  "packages/tools/src/e.ts": "libsql",
  "packages/tools/src/a.ts": "@codelens/cli",
  "packages/tools/src/b.ts": "commander",
  "packages/tools/src/c.ts": "@modelcontextprotocol/sdk/types.js",
  "packages/core/src/f.ts": "@codelens/tools/catalogue",
  "apps/mcp/src/a.ts": "@modelcontextprotocol/sdk/types.js",
  "apps/mcp/src/protocol/b.ts": "@codelens/cli",
  "packages/tools/src/d.ts": "@octokit/core",
  "apps/action/src/a.ts": "@codelens/mcp",
  "apps/cli/src/a.ts": "isomorphic-git",
  "apps/cli/src/b.ts": "@codelens/testing",
};
const ALLOWED = {
  "apps/mcp/src/protocol/a.ts": "@modelcontextprotocol/sdk/types.js",
  "packages/graph/src/c.ts": "web-tree-sitter",
  "packages/core/src/e.ts": "@codelens/git",
  "packages/core/src/gemini/a.ts": "@google/genai",
};

it("has the linter refuse imports against the arrows, and no others", async () => {
  const copy = freshCheckout();
  for (const [path, name] of Object.entries({ ...FORBIDDEN, ...ALLOWED })) {
    copy.write({ [path]: `export * from "${name}";\n` });
  }
  const biome = join(ROOT, "node_modules/@biomejs/biome/bin/biome");
  const output = await shell(`node "${biome}" lint --reporter=github`, copy.root).catch(
    (error) => error.stdout,
  );
  const refused = output.replaceAll("\\", "/").match(/(?<=noRestrictedImports,file=)[^,]+/g);
  expect(refused.map((path) => /(apps|packages)\/.*/.exec(path)[0]).sort()).toEqual(
    Object.keys(FORBIDDEN).sort(),
  );
});
