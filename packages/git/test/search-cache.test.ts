import { existsSync } from "node:fs";
import { captureChange } from "@codelens/git";
import { createRepo } from "@codelens/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { spyOnGit } from "./git-spy.js";

function memoryCache() {
  const entries = new Map();
  return {
    entries,
    get: async (key) => entries.has(key) && JSON.parse(entries.get(key)),
    set: async (key, value) => void entries.set(key, JSON.stringify(value)),
  };
}

async function searchEach(repo, options, words) {
  const { tree } = await captureChange(repo.root, options);
  const found = await tree.search(words, ["js"]);
  await tree.saved();
  return Object.fromEntries(found);
}

const SIDES = [{ commit: "HEAD" }, { staged: true }, { base: "HEAD" }];
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

it("tells the files of each word, whatever other words overlap it", async () => {
  const repo = createRepo({
    "a.js": "$el a.b 日本語\n",
    "b.js": "x$el a.bc\n",
    "c.js": utf16("größe a.b\n"),
  });
  const words = ["$el", "el", "a.b", "a", "größe", "日本語", "none", ""];
  expect(await searchEach(repo, {}, words)).toEqual({
    $el: ["a.js"],
    el: ["a.js", "b.js"],
    "a.b": ["a.js", "c.js"],
    a: ["a.js", "b.js", "c.js"],
    größe: ["c.js"],
    日本語: ["a.js"],
    none: [],
    "": [],
  });
});

it("answers as the files read, with a cache or without, after any edits", async () => {
  const WORDS = ["tax", "taxes", "$el", "el", "größe"];
  const PATHS = ["a.js", "b.js", "d/c.js", "d/é [1].js", "secret.js", "wide.js", "ignored.js"];
  const path = fc.constantFrom(...PATHS);
  const write = fc.tuple(fc.constant("write"), path, fc.subarray(WORDS), fc.boolean());
  const edit = fc.oneof(
    { weight: 4, arbitrary: write },
    { weight: 2, arbitrary: fc.tuple(fc.constantFrom("add", "commit", "undo")) },
    {
      weight: 2,
      arbitrary: fc.tuple(fc.constantFrom("delete", "assume-unchanged", "skip-worktree"), path),
    },
  );
  const step = fc.tuple(
    fc.array(edit, { maxLength: 4 }),
    fc.constantFrom(...SIDES),
    fc.subarray(WORDS, { minLength: 1 }),
  );

  function apply(repo, [action, name, words, isUtf16]) {
    const isListed = () => repo.git("ls-files", "--", `:(literal)${name}`) !== "";
    if (action === "write") {
      const text = `${words.join(" ")}\n`;
      const bytes =
        name === "wide.js" ? Buffer.from(text, "utf16le") : isUtf16 ? utf16(text) : text;
      repo.write({ [name]: bytes });
    } else if (action === "delete") repo.write({ [name]: null });
    else if (action === "add") repo.git("add", "--all");
    else if (action === "commit") repo.commit();
    else if (action === "undo") repo.git("reset", "--quiet", "--soft", "HEAD@{1}");
    else if (isListed() && existsSync(repo.path(name)))
      repo.git("update-index", `--${action}`, name);
  }

  const property = fc.asyncProperty(
    fc.array(step, { minLength: 8, maxLength: 8 }),
    async (steps) => {
      const repo = createRepo({
        ".gitattributes": "secret.js filter=rot13\nwide.js working-tree-encoding=UTF-16LE\n",
        ".gitignore": "ignored.js\n",
      });
      for (const way of ["clean", "smudge"])
        repo.git("config", `filter.rot13.${way}`, "tr a-z n-za-m");
      repo.commit({ "a.js": "tax\n", "d/c.js": "$el tax\n", "secret.js": "tax el\n" });
      const cache = memoryCache();
      for (const [edits, side, words] of steps) {
        for (const each of edits) apply(repo, each);
        const change = await captureChange(repo.root, side);
        const listed = (await change.tree.list()).filter((name) => name.endsWith(".js")).sort();
        const contents = await change.read("new", listed);
        const holds = (name, word) =>
          contents
            .get(name)
            ?.text.split(/[\s\uFEFF]/)
            .some((each) => each === word || each === `$${word}`);
        const expected = words.map((word) => [word, listed.filter((name) => holds(name, word))]);
        expect([...(await change.tree.search(words, ["js"]))]).toEqual(expected);
        expect(Object.entries(await searchEach(repo, { ...side, cache }, words))).toEqual(expected);
      }
    },
  );
  await fc.assert(property, {
    seed: 14,
    numRuns: Number(process.env.RUNS ?? 6),
    endOnFailure: true,
  });
}, 600_000);

it("keeps no word, content or path", async () => {
  const cache = memoryCache();
  await searchEach(createRepo({ "prices.js": "tax on_wool\n" }), { cache }, ["tax"]);
  expect(cache.entries.size).toBeGreaterThan(0);
  expect(JSON.stringify([...cache.entries])).not.toMatch(/tax|wool|prices/);
});

it.each([
  ["loses its lists", (text) => (text.startsWith('"') ? "null" : text)],
  ["cuts its lists short", (text) => (text.startsWith('"') ? '"ab"' : text)],
  ["holds other values", () => '{"snapshot":7,"holders":[9]}'],
  ["rejects", () => "{"],
])("is right with a cache that %s", async (_, damage) => {
  const [repo, cache] = [createRepo({ "a.js": "tax\n", "b.js": "b\n" }), memoryCache()];
  await searchEach(repo, { cache }, ["tax"]);
  for (const [key, text] of cache.entries) cache.entries.set(key, damage(text));
  cache.set = () => Promise.reject(new Error("The disk is full."));
  expect(await searchEach(repo, { cache }, ["tax"])).toEqual({ tax: ["a.js"] });
});

it("does not remember a file that it could not read", async () => {
  const [repo, cache] = [createRepo({ "a.js": "tax\n", "lost.js": "tax too\n" }), memoryCache()];
  const id = repo.git("rev-parse", "HEAD:lost.js").trim();
  repo.write({ [`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`]: null });
  const search = () => searchEach(repo, { commit: "HEAD..HEAD", cache }, ["tax"]);
  await expect(search()).rejects.toThrow("could not read lost.js");
  repo.git("hash-object", "-w", "lost.js");
  expect(await search()).toEqual({ tax: ["a.js", "lost.js"] });
});

it("leaves no rejection unhandled when a search is prepared twice and then aborted", async () => {
  const repo = createRepo({ "a.js": "tax\n" });
  const { tree } = await captureChange(repo.root, { commit: "HEAD", cache: memoryCache() });
  const controller = new AbortController();
  for (const _ of [1, 2]) tree.prepareSearch(["js"], controller.signal);
  controller.abort();
  expect(await tree.search(["tax"], ["js"])).toEqual(new Map([["tax", ["a.js"]]]));
});

describe.runIf(process.platform !== "win32")("the work of a search", () => {
  const pathspecsOf = (runs) => runs.map((run) => run.split(" -- ")[1]);

  it("is none for known words, on any side, and only the edited files' after an edit", async () => {
    const [repo, spy] = [createRepo({ "a.js": "tax\n", "b.js": "b\n" }), spyOnGit()];
    const options = { cache: memoryCache(), git: spy.git };
    for (const side of SIDES)
      expect(await searchEach(repo, { ...side, ...options }, ["tax"])).toEqual({ tax: ["a.js"] });
    expect(spy.take("grep")).toHaveLength(1);

    repo.write({ "b.js": "tax b\n" });
    expect(await searchEach(repo, options, ["tax"])).toEqual({ tax: ["a.js", "b.js"] });
    expect(spy.take("grep")).toEqual([]);

    const many = Array.from({ length: 30 }, (_, index) => `c${10 + index}.js`);
    const commit = repo.commit(Object.fromEntries(many.map((name) => [name, `${name}\n`])));
    for (const _ of [1, 2]) await searchEach(repo, { commit, ...options }, ["tax"]);
    expect(pathspecsOf(spy.take("grep"))).toEqual([["b.js", ...many].join(" ")]);
  });

  const EDIT_DURING_GREP = 'case "$*" in *" grep "*) echo duty edited > "$2/a.js";; esac';

  it("is not remembered for a file that is edited meanwhile", async () => {
    const [repo, cache] = [createRepo({ "a.js": "tax\n", "b.js": "b\n" }), memoryCache()];
    await searchEach(repo, { cache, git: spyOnGit(EDIT_DURING_GREP).git }, ["tax"]);
    expect(await searchEach(repo, { cache, commit: "HEAD" }, ["tax"])).toEqual({ tax: ["a.js"] });
  });

  it("is done on disk for a large commit, but for the files that differ there", async () => {
    const repo = createRepo({ ".gitattributes": "secret.js filter=rot13\n" });
    repo.git("config", "filter.rot13.clean", "tr a-z n-za-m");
    const large = `${"-".repeat(99)}\n`.repeat(100_000);
    repo.commit({
      "a.js": "tax\n",
      "b.js": "tax\n",
      "large.js": `${large}tax\n`,
      "secret.js": "tax\n",
    });
    repo.write({ "b.js": "duty\n" });
    const spy = spyOnGit(EDIT_DURING_GREP);
    expect(await searchEach(repo, { commit: "HEAD..HEAD", git: spy.git }, ["tax", "duty"])).toEqual(
      {
        tax: ["a.js", "b.js", "large.js"],
        duty: [],
      },
    );
    expect(pathspecsOf(spy.take("-f - --"))).toEqual(["a.js large.js"]);
  });
});
