import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createRepo, openRepo, scratchFolder } from "@codelens/testing";
import Database from "libsql";
import { describe, expect, it } from "vitest";
import { databasesIn, indexOf, SHOP, shop } from "./indexed.js";

const WORK = { name: "work", items: [{ path: "src/tax.ts" }], notes: "Half done", pinned: true };
const BLOG = { "README.md": "# Blog\n", "post.py": "def post(): ...\n" };

const elsewhere = () => join(scratchFolder(), "moved");

const MOVES = {
  "within a disk": renameSync,
  "to another disk"(from, to) {
    cpSync(from, to, { recursive: true });
    rmSync(from, { recursive: true });
  },
};

async function notesIn(root, home, name = "work") {
  const index = indexOf(root, home);
  const { context } = await index.load(name);
  await index.close();
  return context?.notes;
}

async function saved(root) {
  const index = indexOf(root);
  await index.save(WORK);
  await index.close();
  return index.home;
}

function repositoryAt(root, files) {
  mkdirSync(root);
  const repo = openRepo(root);
  repo.git("init", "--quiet");
  repo.commit(files);
  return repo;
}

it("keeps whatever is not given anew", async () => {
  const { index } = shop();
  const { id } = await index.save(WORK);
  const items = [{ path: "src/cart.ts" }];
  expect(await index.save({ name: "work", items })).toMatchObject({ id, pinned: true });
  expect(await index.load("work")).toMatchObject({ context: { notes: "Half done" }, items });
  await index.save({ name: "work", notes: "", pinned: false });
  expect(await index.load("work")).toMatchObject({ context: { notes: "", pinned: false }, items });
});

describe.each(Object.entries(MOVES))("a move %s", (_, move) => {
  it("keeps the contexts, there and back, and gives none to a newcomer in the old place", async () => {
    const [{ root }, moved] = [createRepo(SHOP), elsewhere()];
    const home = await saved(root);
    move(root, moved);
    const newcomer = repositoryAt(root, BLOG);
    expect(await notesIn(root, home)).toBeUndefined();
    await indexOf(root, home).save({ name: "work", notes: "The blog's" });

    openRepo(moved).commit({ "src/tax.ts": "export const rate = 1;\n" });
    expect(await notesIn(moved, home)).toBe("Half done");
    await indexOf(moved, home).save({ name: "work", notes: "Done" });
    expect(await notesIn(root, home)).toBe("The blog's");
    rmSync(newcomer.root, { recursive: true });
    move(moved, root);
    expect(await notesIn(root, home)).toBe("Done");
  });

  it("keeps those of a folder with no git", async () => {
    const [{ root }, moved] = [openRepo(scratchFolder()).write(SHOP), elsewhere()];
    const home = await saved(root);
    move(root, moved);
    expect(await notesIn(moved, home)).toBe("Half done");
  });

  it("takes the pin along", async () => {
    const [{ root }, moved] = [createRepo(SHOP), elsewhere()];
    const home = await saved(root);
    move(root, moved);
    const index = indexOf(moved, home);
    await index.refresh();
    openRepo(moved).git("switch", "--quiet", "--create", "other");
    expect((await index.drop({ branch: "main" })).reason).toContain("pinned");
  });
});

it("shares none with a second clone, or with another project from the same template", async () => {
  const template = createRepo(SHOP);
  const [first, sibling] = [template.clone(), template.clone()];
  first.commit({ "own.ts": "export {};\n" });
  const home = await saved(first.root);
  expect(await notesIn(first.clone().root, home)).toBeUndefined();
  rmSync(first.root, { recursive: true });
  expect(await notesIn(sibling.root, home)).toBeUndefined();
});

it("keeps them for a fresh clone in the same place, and when a folder gets git", async () => {
  const origin = createRepo(SHOP);
  const clone = origin.clone();
  clone.commit(Object.fromEntries(Object.keys(SHOP).map((path) => [path, "// Never pushed\n"])));
  const home = await saved(clone.root);
  rmSync(clone.root, { recursive: true });
  origin.git("clone", "--quiet", "--no-local", origin.root, clone.root);
  expect(await notesIn(clone.root, home)).toBe("Half done");

  const folder = openRepo(scratchFolder()).write(BLOG);
  const other = await saved(folder.root);
  folder.git("init", "--quiet");
  expect(await notesIn(folder.root, other)).toBe("Half done");
});

describe("contexts that name no repository", () => {
  const SAMPLE = join(import.meta.dirname, "../../../test/contracts/version-1/contexts.db");
  const NOTES = "Where the sum is made";

  /** With an index, as the first release names it. Its tables are the same as today's. */
  async function stored({ withIndex }) {
    const { repo, index } = shop();
    const id = createHash("sha256").update(repo.path(".git")).digest("hex").slice(0, 16);
    const home = openRepo(scratchFolder()).write({ [`contexts/${id}.db`]: readFileSync(SAMPLE) });
    const oldIndex = home.path(`index/${id}/0123456789ab-1.db`);
    if (withIndex) {
      await index.refresh();
      mkdirSync(home.path(`index/${id}`), { recursive: true });
      new Database(databasesIn(index.home)[0]).prepare("VACUUM INTO ?").run(oldIndex);
    }
    await index.close();
    return { root: repo.root, home: home.root, oldIndex };
  }

  it("follow a move once any query has run", async () => {
    const [{ root, home }, moved] = [await stored({ withIndex: false }), elsewhere()];
    await indexOf(root, home).search({ query: "tax" });
    renameSync(root, moved);
    expect(await notesIn(moved, home, "totals")).toBe(NOTES);
  });

  it("follow an earlier move by the old index, which is then deleted", async () => {
    const [{ root, home, oldIndex }, moved] = [await stored({ withIndex: true }), elsewhere()];
    renameSync(root, moved);
    const unrelated = createRepo(BLOG).root;
    await indexOf(unrelated, home).refresh();
    expect(existsSync(oldIndex)).toBe(false);
    expect(await notesIn(unrelated, home, "totals")).toBeUndefined();
    expect(await notesIn(repositoryAt(root, BLOG).root, home, "totals")).toBeUndefined();
    expect(await notesIn(moved, home, "totals")).toBe(NOTES);
  });

  it("are pointed to where nothing tells whose they are", async () => {
    const [{ root, home }, moved] = [await stored({ withIndex: false }), elsewhere()];
    renameSync(root, moved);
    const index = indexOf(moved, home);
    expect((await index.load("totals")).context).toBeNull();
    const [, from, to] = /rename (.+) to (.+)\.$/.exec(index.takeWarnings()[0]);
    renameSync(from, to);
    expect((await index.load("totals")).context.notes).toBe(NOTES);
  });
});
