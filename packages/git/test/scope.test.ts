import { captureChange, parseChange } from "@codelens/git";
import { createRepo } from "@codelens/testing";
import { expect, it } from "vitest";

const FILES = { "src/a.ts": "a\n", "lib/b.ts": "b\n", "c.ts": "c\n" };

it.each([
  [{}],
  [{ base: "main" }],
  [{ staged: true }],
  [{ unstaged: true }],
  [{ commit: "HEAD" }],
  [{ commit: "HEAD~1..HEAD" }],
  [{ commit: "HEAD", git: "no-such-program" }],
])("names the paths of a review of some: %o", async (selector) => {
  const repo = createRepo({});
  repo.commit(FILES);
  const describe = async (paths) =>
    (await captureChange(repo.path("src"), { ...selector, paths })).description;
  const whole = await describe([]);
  expect(await describe(["a.ts", "../lib", "./a.ts"])).toBe(`${whole}, only src/a.ts and lib/`);
  expect(await describe(["."])).toBe(`${whole}, only src/`);
  expect(await describe(["..", "a.ts"])).toBe(whole);
});

it("names the paths of a patch, and counts those of a long list", () => {
  const names = Array.from({ length: 8 }, (_, index) => `lib/${index}`);
  const patch = names.map((name) => `--- a/${name}\n+++ b/${name}\n@@ -0,0 +1 @@\n+a\n`).join("");
  const describe = (paths) => parseChange(patch, { paths }).description;
  expect(describe([])).toBe("a patch");
  expect(describe(["./lib"])).toBe("a patch, only lib/");
  expect(describe(names)).toBe("a patch, only lib/0, lib/1, lib/2, lib/3, lib/4 and 3 more");
});
