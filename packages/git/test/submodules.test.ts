import { existsSync, utimesSync } from "node:fs";
import { captureChange } from "@codelens/git";
import { createRepo } from "@codelens/testing";
import { expect, it, vi } from "vitest";
import { outline } from "./summaries.js";

function holding(inner, path) {
  const repo = createRepo({ "a.js": "a\n", ".gitignore": "*.log\n" });
  repo.git("submodule", "add", inner.root, path);
  repo.commit();
  repo.git("submodule", "update", "--init", "--recursive");
  return repo;
}

const project = () => holding(holding(createRepo({ "b.js": "b\n" }), "deep"), "libs/sub");
const EDITED = ["modified libs/sub submodule"];

it.each([
  ["an edit", { "libs/sub/a.js": "edited\n" }, EDITED],
  ["a deletion", { "libs/sub/a.js": null }, EDITED],
  ["a new file", { "libs/sub/new/c.js": "c\n" }, EDITED],
  ["an edit in its own submodule", { "libs/sub/deep/b.js": "edited\n" }, EDITED],
  ["an ignored file", { "libs/sub/debug.log": "x\n" }, []],
])("lists a submodule, or not, for %s", async (_, files, expected) => {
  const { root } = project().write(files);
  expect(outline(await captureChange(root))).toEqual(expected);
  expect(outline(await captureChange(root, { unstaged: true }))).toEqual(expected);
  expect(outline(await captureChange(root, { staged: true }))).toEqual([]);
});

it("lists once a submodule that moved and was edited, whatever its ignore setting", async () => {
  const repo = project();
  repo.git("config", "submodule.libs/sub.ignore", "all");
  repo.git("-C", "libs/sub", "commit", "--allow-empty", "--message=more");
  repo.write({ "libs/sub/a.js": "edited\n" });
  expect(outline(await captureChange(repo.root))).toEqual(EDITED);
});

it("passes over a submodule that is not checked out", async () => {
  expect(outline(await captureChange(project().clone().root))).toEqual([]);
});

it("lists the submodule or nested repository that holds a path", async () => {
  const repo = project().write({ "libs/sub/a.js": "edited\n", "a.js": "edited\n" });
  repo.git("clone", "--quiet", createRepo({ "i.js": "i\n" }).root, "nested");
  const capture = async (path) => outline(await captureChange(repo.root, { paths: [path] }));
  for (const path of ["libs", "libs/sub", "libs/sub/a.js"])
    expect(await capture(path)).toEqual(EDITED);
  expect(await capture("nested/i.js")).toEqual(["added nested submodule"]);
  expect(await capture("a.js")).toEqual(["modified a.js +1 -1"]);
});

it("keeps to the path in a tracked folder that has a repository of its own too", async () => {
  const repo = createRepo({ "web/a.js": "a\n", "web/b.js": "b\n" });
  repo.write({ "web/a.js": "1\n", "web/b.js": "2\n" }).git("init", "--quiet", "web");
  const change = await captureChange(repo.root, { paths: ["web/a.js"] });
  expect(outline(change)).toEqual(["modified web/a.js +1 -1"]);
});

it("looks at the submodule's own index under a hook's variables", async () => {
  const repo = project();
  vi.stubEnv("GIT_DIR", repo.path(".git"));
  vi.stubEnv("GIT_INDEX_FILE", repo.path(".git/index"));
  expect(outline(await captureChange(repo.root))).toEqual([]);
  repo.write({ "libs/sub/a.js": "edited\n" });
  expect(outline(await captureChange(repo.root))).toEqual(EDITED);
});

it("runs none of a submodule's programs", async () => {
  const repo = project();
  const program = `echo > "${repo.path("ran.log").replaceAll("\\", "/")}"; cat`;
  for (const folder of ["libs/sub", "libs/sub/deep"])
    for (const key of ["filter.own.clean", "core.fsmonitor"])
      repo.git("-C", folder, "config", key, program);
  for (const folder of ["libs/sub", "libs/sub/modules/deep"])
    repo.write({ [`.git/modules/${folder}/info/attributes`]: "* filter=own\n" });
  utimesSync(repo.path("libs/sub/a.js"), 1e9, 1e9);
  repo.write({ "libs/sub/deep/b.js": "c\n" });
  expect(outline(await captureChange(repo.root))).toEqual(EDITED);
  expect(existsSync(repo.path("ran.log"))).toBe(false);
  repo.git("status");
  expect(existsSync(repo.path("ran.log"))).toBe(true);
});

it("fails the submodule alone when git cannot look into it", async () => {
  const repo = project().write({ ".git/modules/libs/sub/index": "damaged", "a.js": "edited\n" });
  expect((await captureChange(repo.root)).files).toMatchObject([
    { path: "a.js", additions: 1 },
    { path: "libs/sub", kind: "submodule", failure: expect.stringContaining("cannot look") },
  ]);
});
