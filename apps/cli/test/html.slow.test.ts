import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { BUNDLE, codelens, createRepo, lines, scratchFolder } from "@codelens/testing";
import { expect, it } from "vitest";

const LAST_LINE = "unmistakable 4000";

function setUp() {
  const repo = createRepo({}).write({
    "a/one.js": `${lines(2500, "some code in the first file")}${LAST_LINE}\n`,
    "b/two.js": lines(2500, "some code in the second file"),
  });
  const [home, folder] = [scratchFolder(), scratchFolder()];
  const run = (...args) => codelens(args, { cwd: repo.root, env: { CODELENS_HOME: home } });
  return { run, home, folder };
}

it("writes the page for --format html or an .html file, and keeps the diff out of all else", async () => {
  const { run, home, folder } = setUp();
  expect((await run("review", "--format", "json")).stdout).not.toContain(LAST_LINE);
  const { code, stdout } = await run("review", "--format", "html");
  expect(code).toBe(0);
  expect(stdout).toMatch(/^<!doctype html>/);
  expect(stdout).toContain(LAST_LINE);
  await run("review", "-o", join(folder, "Review.HTML"));
  expect(readFileSync(join(folder, "Review.HTML"), "utf8")).toBe(stdout);
  const [saved] = readdirSync(join(home, "reviews"));
  expect(readFileSync(join(home, "reviews", saved), "utf8")).not.toContain(LAST_LINE);
});

it("merges shards into the page of the whole review, and into JSON with no diff", async () => {
  const { run, folder } = setUp();
  const shards = [1, 2].map((index) => join(folder, `${index}.json`));
  for (const [position, file] of shards.entries())
    await run("review", "--shard", `${position + 1}/2`, "-o", file);
  const whole = await run("review", "-f", "html");
  expect((await run("merge", ...shards, "-f", "html")).stdout).toBe(whole.stdout);
  expect((await run("merge", ...shards, "-f", "json")).stdout).not.toContain(LAST_LINE);
  expect((await run("merge", shards[0], "-f", "html")).code).toBe(3);
});

it("keeps the page's code in a chunk that loads only on demand", () => {
  const folder = dirname(BUNDLE);
  const chunks = readdirSync(folder).filter((name) => name.endsWith(".js"));
  const holding = (text) =>
    chunks.filter((name) => readFileSync(join(folder, name), "utf8").includes(text));
  const [page, ...others] = holding("--toolbar-height");
  expect([page, others]).toEqual([expect.stringMatching(/^html-/), []]);
  const onDemand = holding(`then(()=>require("./${page}"))`);
  expect(onDemand).not.toEqual([]);
  expect(holding(`"./${page}"`)).toEqual(onDemand);
});

it("names the reviewed branch, and nothing of a remote on this machine", async () => {
  const repo = createRepo({ "a.js": "a();\n" });
  repo.git("remote", "add", "origin", "/home/ann/shop");
  repo.git("checkout", "-b", "feature");
  repo.write({ "a.js": "b();\n" }).git("commit", "-am", "Call b");
  repo.git("checkout", "-b", "other", "HEAD~");
  const review = async (...args) =>
    (await codelens(["review", "--commit", "feature", ...args], { cwd: repo.root })).stdout;
  const page = await review("-f", "html");
  expect(page).toContain(`<title>CodeLens review of ${basename(repo.root)} (feature): `);
  expect(page).not.toContain("ann/shop");
  expect(page).not.toContain(repo.root);
  expect(JSON.parse(await review("-f", "json")).change).not.toHaveProperty("repository");
});

it("marks a removed dependency's own line, and keeps the code of evidence out of merged JSON", async () => {
  const manifest = (dependencies) => JSON.stringify({ name: "shop", dependencies }, null, 2);
  const repo = createRepo({
    "package.json": manifest({ chalk: "1", lodash: "1" }),
    "a.js": 'import lodash from "lodash";\n',
  }).write({ "package.json": manifest({ axios: "1", boxen: "1", chalk: "1" }) });
  const shard = join(scratchFolder(), "1.json");
  const run = async (...args) => (await codelens(args, { cwd: repo.root })).stdout;
  await run("review", "--shard", "1/1", "-o", shard);
  expect(await run("merge", shard, "-f", "html")).toMatch(/removed" id="file-\w+-old5".*lodash/);
  const [{ evidence }] = JSON.parse(await run("merge", shard, "-f", "json")).findings;
  expect(evidence).toEqual([
    { file: "package.json", line: 5, side: "old", note: expect.any(String) },
  ]);
});
