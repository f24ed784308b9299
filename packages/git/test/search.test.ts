import { captureChange } from "@codelens/git";
import { createRepo } from "@codelens/testing";
import { expect, it } from "vitest";
import { filesWith } from "./files-with.js";

const WANTED = ["tax", "taxRate", "$el", "größe", "a.b(c)[0]", "x{1}|y+?*^\\"];

it.each([0, 3000])("finds the same texts among %i others", async (count) => {
  const repo = createRepo({
    "hits.js": `${WANTED.join("\n")}\n`,
    "misses.js": "taxes syntax aXb(c)0 x y el\n",
  });
  const { tree } = await captureChange(repo.root, { commit: "HEAD" });
  const texts = [...WANTED, ...Array.from({ length: count }, (_, n) => `absent${n}`)];
  for (const text of WANTED) expect(await filesWith(tree, [text], ["js"])).toEqual(["hits.js"]);
  expect(await filesWith(tree, texts, ["js"])).toEqual(["hits.js"]);
  expect(await tree.find(texts, { extensions: ["js"], wholeWords: true, limit: 100 })).toEqual(
    WANTED.map((text, index) => ({ path: "hits.js", line: index + 1, text })),
  );
});

it.each([[{}], [{ staged: true }], [{ commit: "HEAD" }]])(
  "lets content, and not .gitattributes, decide what is searched: %o",
  async (selector) => {
    const repo = createRepo({
      ".gitattributes": "*.js binary\n*.sql -diff\n*.png diff\n",
      "a.png": `\0${"tax\n".repeat(50_000)}`,
      "b.js": "tax\n",
      "c.sql": "tax\n",
    });
    const { tree } = await captureChange(repo.root, selector);
    const hits = await tree.find(["tax"], { limit: 5 });
    expect(hits.map(({ path }) => path)).toEqual(["b.js", "c.sql"]);
  },
);

it("keeps every hit whole, in path order, up to the limit", async () => {
  const repo = createRepo({ "größe.js": "größe\n".repeat(30_000) }).write({ "a.js": "größe\n" });
  const { tree } = await captureChange(repo.root);
  const hits = await tree.find(["größe"], { limit: 40_000 });
  expect(hits.map(({ path, line, text }) => `${path}:${line} ${text}`)).toEqual([
    "a.js:1 größe",
    ...Array.from({ length: 30_000 }, (_, index) => `größe.js:${index + 1} größe`),
  ]);
  expect(await tree.find(["größe"], { limit: 7 })).toHaveLength(7);
});

it("names a file whose object is lost", async () => {
  const repo = createRepo({ "a.js": "tax\n", "lost.js": "tax too\n" });
  const id = repo.git("rev-parse", "HEAD:lost.js").trim();
  repo.write({ [`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`]: null });
  const { tree } = await captureChange(repo.root, { commit: "HEAD..HEAD" });
  await expect(filesWith(tree, ["tax"], ["js"])).rejects.toThrow("could not read lost.js");
});

it("finds each of thousands of words", async () => {
  const words = Array.from({ length: 4000 }, (_, index) => `name${index}`);
  const repo = createRepo({ "a.py": "name3999\n", "b.py": "name0 name3998\n", "c.py": "name\n" });
  const { tree } = await captureChange(repo.root);
  expect(await filesWith(tree, words, ["py"])).toEqual(["a.py", "b.py"]);
});
