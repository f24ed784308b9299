import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createRepo, openRepo, scratchFolder, startGemini } from "@codelens/testing";
import { startMcp } from "@codelens/testing/mcp";
import { describe, expect, it, vi } from "vitest";
import { exampleShop, expectReview, freshCheckout, INSTALL, ROOT, shell } from "./checkout.js";

vi.setConfig({ testTimeout: 600_000 });

/** Reuses this checkout's build where the sources match. The `npm start` test builds from nothing. */
const BUILT = { TURBO_CACHE_DIR: join(ROOT, ".turbo/cache") };

async function expectBothCommands(folder) {
  await expectReview(`"${join(folder, "codelens")}" review`);
  const cwd = createRepo({}).write({ "a.js": "run();\n" }).root;
  const { call } = await startMcp({
    command: join(folder, "codelens-mcp"),
    cwd,
    env: (await startGemini()).env,
  });
  expect((await call("review_changes")).json.files).toMatchObject([{ review: "model" }]);
  expect((await call("cl_refresh")).json).toMatchObject({ indexedFiles: 1, partlyParsedFiles: {} });
  expect(JSON.parse(await shell(`"${join(folder, "codelens")}" --check-install`, cwd)).ok).toBe(
    true,
  );
}

describe.each([
  [
    "a packed tarball",
    async () => {
      const folder = scratchFolder();
      await shell(`npm pack --pack-destination "${folder}"`, ROOT, { CODELENS_SETUP: "1" });
      return join(folder, readdirSync(folder)[0]);
    },
  ],
  ["a git URL", async () => `git+${pathToFileURL(freshCheckout().root)}`, "--allow-git=all"],
])("codelens, installed from %s,", (_, source, flag = "") => {
  it("works globally", async () => {
    const prefix = scratchFolder();
    await shell(
      `${INSTALL} ${flag} --global --prefix "${prefix}" "${await source()}"`,
      prefix,
      BUILT,
    );
    await expectBothCommands(join(prefix, process.platform === "win32" ? "" : "bin"));
  });

  it("works in a project", async () => {
    const project = openRepo(scratchFolder()).write({ "package.json": "{}" });
    await shell(`${INSTALL} ${flag} "${await source()}"`, project.root, BUILT);
    await expectBothCommands(project.path("node_modules/.bin"));
  });
});

it("reviews the example from a fresh clone with npm start, and then sets up an IDE", async () => {
  const { root } = freshCheckout();
  expect(await shell("npm start", root)).toMatch(
    /src\/checkout\.js:2 +broken-reference · outside the diff[\s\S]*src\/database\.js:2/,
  );
  const own = exampleShop().write({
    "src/own.js": "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n",
  });
  expect(await shell(`npm start -- -C "${own.root}"`, root)).toContain("src/own.js:1");
  const home = openRepo(scratchFolder());
  const user = { HOME: home.root, USERPROFILE: home.root };
  await shell("npm run -s codelens -- install --yes --target cursor", root, user);
  const { command, args } = JSON.parse(home.read(".cursor/mcp.json")).mcpServers.codelens;
  expect((await startMcp({ command, args })).tools[0].name).toBe("review_changes");
});
