import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { IndexBusyError, openIndex } from "@codelens/graph/indexed";
import { createRepo, lines, onCleanUp, openRepo, scratchFolder } from "@codelens/testing";
import { afterEach, describe, expect, it, vi } from "vitest";
import {
  callersOf,
  databasesIn,
  dump,
  found,
  indexOf,
  manyModules,
  SHOP,
  shop,
} from "./indexed.js";

const DAY_MS = 24 * 60 * 60 * 1000;

afterEach(() => void vi.useRealTimers());

/** Builds in another process, which stops dead at `stage` if one is given. */
function buildElsewhere(root, home, stage = "") {
  const script = `
    import { writeSync } from "node:fs";
    import { openIndex } from "@codelens/graph/indexed";
    const [, root, home, stopAt] = process.argv;
    let parsed = 0;
    const { indexedFiles } = await openIndex(root, { home, redact: (text) => text }).refresh({ onProgress({ stage }) {
      parsed += Number(stage === "parse");
      if (stage !== stopAt) return;
      writeSync(1, "stopped");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    } });
    console.log(JSON.stringify({ indexedFiles, parsed }));`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script, root, home, stage], {
    cwd: import.meta.dirname,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onCleanUp(() => child.kill("SIGKILL"));
  return { child, output: once(child.stdout, "data").then(String) };
}

describe("a bad file", () => {
  it("costs only itself, and is counted", async () => {
    const { index } = shop({
      "broken.py": "def f(:\n",
      "image.dat": Buffer.from([1, 0, 2]),
      "huge.txt": "word ".repeat(1_100_000),
      "bundle.js": `${"var a=1;".repeat(2000)}\n`,
      "table.c": `int wombat[] = {\n${"1, 2, 3, 4, 5, 6, 7, 8,\n".repeat(50_000)}};\n`,
      "latin.py": Buffer.from("# caf\xe9\ndef latin(): ...\n", "latin1"),
      "empty.go": "",
      "node_modules/x/index.js": "wombat",
      "app.min.js": "wombat",
      "dist/out.js": "wombat",
      "packages/build/own.js": "quokka",
    });
    expect(await index.refresh()).toMatchObject({
      indexedFiles: 11,
      skipped: 3,
      skippedFiles: { binary: 1, "too-large": 1, minified: 1 },
      partlyParsedFiles: { "syntax-error": 1, "too-large": 1 },
    });
    expect(await found(index, "wombat")).toEqual(["table.c"]);
    expect(await index.stats()).toMatchObject({
      leftOutFiles: 3,
      examples: expect.arrayContaining([{ path: "broken.py", reason: "syntax-error" }]),
    });
    expect((await index.impact({ symbol: "latin" })).target.lines).toBe("2-2");
  });

  it("that crashes its grammar leaves thousands of others parsed", async () => {
    // The Ruby scanner overruns its buffer on a heredoc whose name is this long.
    const crasher = `x = <<${"A".repeat(300)}\ntext\n${"A".repeat(300)}\n`;
    const others = Object.fromEntries(
      Array.from({ length: 2000 }, (_, n) => [
        `lib/${n % 2 ? "a" : "z"}${n}.rb`,
        `def step${n} = step${n + 1}\n`,
      ]),
    );
    const index = indexOf(
      openRepo(scratchFolder()).write({ ...others, "lib/m.rb": `# quokka\n${crasher}` }).root,
    );
    expect(await index.refresh()).toMatchObject({
      indexedFiles: 2001,
      partlyParsedFiles: { "parser-crash": 1 },
    });
    expect((await index.stats()).counts).toMatchObject({ symbols: 2000, edges: 1999 });
    expect(await found(index, "quokka")).toEqual(["lib/m.rb"]);
  });

  it("is not read through a symlink, nor where it is excluded", async () => {
    const outside = openRepo(scratchFolder()).write({
      "secret.txt": "quokka",
      "lib/a.txt": "quokka",
    });
    const repo = createRepo({ "lib/a.txt": "plain", ".env": "quokka" }).write({ lib: null });
    symlinkSync(outside.path("secret.txt"), repo.path("link.txt"));
    symlinkSync(outside.path("lib"), repo.path("lib"), "junction");
    const index = indexOf(repo.root, undefined, { exclude: (path) => path === ".env" });
    expect(await found(index, "quokka")).toEqual([]);
    for (const path of [
      "link.txt",
      "lib/a.txt",
      ".env",
      "./.env",
      "../secret.txt",
      outside.path("secret.txt"),
      ".git/config",
    ]) {
      await expect(index.expand({ path }), path).rejects.toThrow(/^Cannot read/);
    }
    await expect(index.expand({ handle: "src:1-1:lib/../.env" })).rejects.toThrow(/^Cannot read/);
  });
});

describe("a damaged index", () => {
  it.each([
    ["is no database", () => lines(500)],
    ["is cut short", (bytes) => bytes.subarray(0, bytes.length / 2)],
    ["has its later pages overwritten", (bytes) => Buffer.from(bytes).fill(0xa5, 8192)],
  ])("that %s is rebuilt with a warning, and contexts survive", async (_, damage) => {
    const { repo, index: first } = shop();
    await first.save({ name: "work", items: [{ path: "src/tax.ts" }] });
    const other = buildElsewhere(repo.root, first.home);
    await once(other.child, "close");
    const [file] = databasesIn(first.home);
    writeFileSync(file, damage(readFileSync(file)));
    for (const suffix of ["-wal", "-shm"]) rmSync(file + suffix, { force: true });

    expect(await callersOf(first, "taxOf")).toEqual(["src/cart.ts#cartTotal"]);
    expect(first.takeWarnings()).toEqual([expect.stringContaining("damaged")]);
    expect(await first.doctor()).toMatchObject({ integrityOk: true, walMode: true });
    expect((await first.load("work")).items).toEqual([{ path: "src/tax.ts" }]);
    expect(databasesIn(first.home)).toHaveLength(1);
  });

  it("is not what damaged contexts are: those are left as they are", async () => {
    const { index } = shop();
    await index.refresh();
    const file = join(
      index.home,
      "contexts",
      `${databasesIn(index.home)[0].split(/[\\/]/).at(-2)}.db`,
    );
    mkdirSync(join(index.home, "contexts"));
    writeFileSync(file, lines(500));
    await expect(index.save({ name: "a", items: [] })).rejects.toThrow(/damaged, and were left/);
    expect(readFileSync(file, "utf8")).toBe(lines(500));
  });
});

describe("several processes", () => {
  it("open a new index at once, and share one build", async () => {
    const [repo, home] = [createRepo(manyModules(200)), scratchFolder()];
    const runs = await Promise.all(
      [1, 2, 3].map(async () => JSON.parse(await buildElsewhere(repo.root, home).output)),
    );
    expect(runs.map(({ indexedFiles }) => indexedFiles)).toEqual([200, 200, 200]);
    expect(runs.map(({ parsed }) => parsed).sort()).toEqual([0, 0, 200]);
  });

  it.each(["parse", "link"])(
    "find no lock and no half of a build that was killed at %s",
    async (stage) => {
      const { repo, index } = shop();
      const { child, output } = buildElsewhere(repo.root, index.home, stage);
      await output;
      expect(await index.current()).toMatchObject({
        status: "indexing",
        indexingStartedAt: expect.any(Number),
      });
      await expect(index.search({ query: "tax" }, { budgetMs: 10 })).rejects.toThrow(
        IndexBusyError,
      );
      await index.close();

      child.kill("SIGKILL");
      await once(child, "close");
      const next = indexOf(repo.root, index.home);
      expect(await next.stats()).toMatchObject({
        active: false,
        counts: { files: 0, index_locks: 0 },
      });
      expect(await dump(next)).toEqual(await dump(indexOf(repo.root)));
    },
  );
});

describe("the root", () => {
  it("cannot be the home folder or the top one", () => {
    const home = createRepo({ "project/a.py": "" }).root;
    for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
    for (const folder of [home, parse(home).root]) {
      expect(() => openIndex(folder, { home: scratchFolder() })).toThrow(
        /home or top folder.*Run in a project/,
      );
    }
    expect(indexOf(join(home, "project")).root).toBe(join(home, "project"));
  });

  it("cannot be a bare repository", () => {
    expect(() => indexOf(createRepo(SHOP).clone("--bare").root)).toThrow(/bare repository/);
  });

  it("does not have the index's own folder indexed", async () => {
    const repo = createRepo(SHOP);
    const index = indexOf(repo.root, repo.path("state"));
    await index.refresh();
    expect(await index.refresh()).toMatchObject({ indexedFiles: 6, skipped: 0 });
  });
});

describe("unused data", () => {
  async function withBranches() {
    const { repo, index } = shop();
    const ids = {};
    for (const branch of ["old", "pinned"]) {
      repo.git("switch", "--quiet", "--create", branch, "main");
      repo.commit(manyModules(60, branch));
      ids[branch] = (await index.refresh()).indexId;
    }
    await index.save({ name: "keep", items: [], pinned: true });
    repo.git("switch", "--quiet", "--detach");
    ids.detached = (await index.refresh()).indexId;
    repo.git("switch", "--quiet", "main");
    ids.main = (await index.refresh()).indexId;
    return { repo, index, ids };
  }
  const daysLater = (days) =>
    vi.useFakeTimers({
      toFake: ["Date"],
      now: Date.now() + days * DAY_MS,
      shouldAdvanceTime: true,
    });

  it("expires by kind, unless it is active or pinned", async () => {
    const { index, ids } = await withBranches();
    expect((await index.prune()).deletedIndexes).toEqual([]);
    daysLater(4);
    expect((await index.prune()).deletedIndexes).toEqual([ids.detached]);
    daysLater(11);
    expect(await index.prune()).toMatchObject({ deletedIndexes: [ids.old], skipped: 2 });
    expect(await callersOf(index, "taxOf")).toEqual(["src/cart.ts#cartTotal"]);
  });

  it("expires unasked, that of a forgotten repository too", async () => {
    const { repo, index } = await withBranches();
    const forgotten = indexOf(createRepo(SHOP).root, index.home);
    await forgotten.refresh();
    await forgotten.close();
    daysLater(15);
    repo.write({ "new.md": "text" });
    await index.refresh();
    expect((await index.stats()).totalIndexes).toBe(2);
    expect(databasesIn(index.home)).toHaveLength(1);
  });

  it("can be dropped, unless it is active or pinned", async () => {
    const { index, ids } = await withBranches();
    expect(await index.drop({ branch: "main" })).toMatchObject({
      deleted: false,
      reason: expect.stringContaining("active"),
    });
    expect(await index.drop({ indexId: ids.pinned })).toMatchObject({
      deleted: false,
      reason: expect.stringContaining("pinned"),
    });
    expect(await index.drop({ branch: "old" })).toEqual({ deleted: true, indexId: ids.old });
    expect(await index.drop({ branch: "old" })).toMatchObject({ deleted: false });
  });
});
