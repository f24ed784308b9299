import { chmodSync, cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import {
  codelens,
  createRepo,
  filesIn,
  finding,
  lines,
  replies,
  scratchFolder,
  spawnCodelens,
  startGemini,
} from "@codelens/testing";
import { killedAt, killedBeyond, withRoomFor } from "@codelens/testing/faults";
import { describe, expect, it, vi } from "vitest";
import { homeEnvironment, IS_WINDOWS } from "./home.js";

vi.setConfig({ testTimeout: 180_000 });

/** Every file here is larger than the room that a full disk leaves. */
const ROOM_KB = 4;
const FILLER = lines(400, "filler =");

/** A reviewed change with a fix for each of two files. State and IDE settings lie in `.git/home`. */
async function reviewedProject(files = {}) {
  const repo = createRepo(files).write({
    "a.py": `exit()\n${FILLER}`,
    "b.py": `exit()\n${FILLER}`,
  });
  const claim = { line: 1, quote: "exit()", fix: { replacement: "fine()" } };
  const server = await startGemini((request) =>
    replies.findings(...filesIn(request).map((file) => finding({ file, ...claim }))),
  );
  const home = repo.path(".git/home");
  const env = { ...server.env, ...homeEnvironment(home), CODELENS_HOME: `${home}/state` };
  const run = (command, node?) =>
    (node ? spawnCodelens : codelens)(command.split(" "), { cwd: repo.root, env, node });
  /** Gives a function that puts the project and all state back as they are now. */
  function remember() {
    const copy = scratchFolder();
    cpSync(repo.root, copy, { recursive: true });
    return () => {
      for (const name of readdirSync(repo.root)) rmSync(repo.path(name), { recursive: true });
      cpSync(copy, repo.root, { recursive: true });
    };
  }
  return { repo, server, run, remember };
}

/** Kills the command at each of its steps in turn, from the same start, and calls `check` after each. */
async function killAtEachStep({ run, remember }, command, check) {
  const restore = remember();
  for (let step = 1; ; step++) {
    const { code } = await run(command, killedAt(step));
    if (code !== null) return expect([code, step > 1]).toEqual([0, true]);
    await check(`killed at step ${step}`);
    restore();
  }
}

const hook = (text) => (project) => {
  const name = ".git/hooks/pre-commit";
  chmodSync(project.repo.write({ [name]: text + FILLER }).path(name), 0o755);
};
const review = ({ run }) => run("review --depth quick");
const entries = Array.from({ length: 300 }, (_, n) => ({ fingerprint: `${n}`.padStart(16, "0") }));

const EDITS = [
  { name: "fixing", command: "fix --only 1", files: ["a.py"], prepare: review },
  {
    name: "saving a baseline",
    command: "baseline",
    files: [".codelens-baseline.json"],
    prepare(project) {
      const baseline = JSON.stringify({ version: 1, findings: entries });
      project.repo.write({ ".codelens-baseline.json": baseline });
      return project.run("review --depth quick a.py");
    },
  },
  {
    name: "installing in a host",
    command: "install --yes --target cursor",
    files: [".git/home/.cursor/mcp.json"],
    prepare: ({ repo }) =>
      repo.write({ ".git/home/.cursor/mcp.json": JSON.stringify({ entries }) }),
  },
  {
    name: "adding to a shell hook",
    command: "hook install",
    files: [".git/hooks/pre-commit"],
    prepare: hook("#!/bin/sh\n"),
  },
  {
    name: "wrapping another hook",
    command: "hook install",
    files: [".git/hooks/pre-commit", ".git/hooks/pre-commit.before-codelens"],
    prepare: hook("#!/usr/bin/env python3\n"),
    roomKb: 0.5,
  },
];

describe.runIf(!IS_WINDOWS).each(EDITS)("$name", ({ command, files, prepare, roomKb }) => {
  async function setUp() {
    const project = await reviewedProject();
    await prepare(project);
    const { repo } = project;
    const read = () => files.map((name) => existsSync(repo.path(name)) && repo.read(name));
    return { ...project, read, before: read() };
  }

  it("leaves the old file when it is killed, and the next run does the work", async () => {
    const project = await setUp();
    const { run, read, before, remember } = project;
    const restore = remember();
    await run(command);
    const after = read();
    expect(after).not.toEqual(before);
    restore();
    await killAtEachStep(project, command, async (when) => {
      expect([before[0], after[0]], when).toContain(read()[0]);
      expect(await run(command), when).toMatchObject({ code: 0 });
      expect(read(), when).toEqual(after);
    });
  });

  it("leaves the old file when the disk is full, and says why", async () => {
    const { repo, run, read, before } = await setUp();
    const listing = () => readdirSync(repo.root, { recursive: true }).sort();
    const names = listing();
    const { code, stdout, stderr } = await run(command, withRoomFor(roomKb ?? ROOM_KB));
    expect(read()).toEqual(before);
    expect(listing().filter((name) => /\.\d+$/.test(name) && !names.includes(name))).toEqual([]);
    expect(code).toBeGreaterThan(0);
    expect(stdout + stderr).toMatch(/disk is full/);
    expect((await run(command)).code).toBe(0);
    expect(read()).not.toEqual(before);
  });
});

describe.runIf(!IS_WINDOWS)("a review", () => {
  const REVIEW = "review --depth quick --format json";

  it("that is killed while it caches or saves leaves the last one, and no torn reply", async () => {
    const project = await reviewedProject();
    const { run } = project;
    await run("review --no-model");
    await killAtEachStep(project, `${REVIEW} a.py`, async (when) => {
      // With no whole report to read, this would exit with 2.
      expect(await run("fix --dry-run"), when).toMatchObject({ code: 0, stderr: "" });
      expect((await run(`${REVIEW} a.py`)).json(), when).toMatchObject({
        complete: true,
        findings: [{ file: "a.py", fix: { replacement: "fine()" } }],
      });
    });
  });

  it("is printed on a full disk, and keeps the last one that was saved", async () => {
    const { run } = await reviewedProject();
    await run(`${REVIEW} a.py`);
    const { code, stderr, json } = await run(REVIEW, withRoomFor(0.5));
    expect([code, json().findings.length]).toEqual([0, 2]);
    expect(stderr).toMatch(/could not be saved.*disk is full/);
    expect((await run("fix --all")).stdout).toBe("Applied 1 fix to a.py.\n");
  });
});

describe.runIf(!IS_WINDOWS)("the graph's store", () => {
  const TAX = { "tax.py": "def tax(): ...\n", "cart.py": "from tax import tax\ntax()\n" };
  const callers = async (run) =>
    (await run("impact tax.py#tax --format json")).json().callers.map(({ path }) => path);
  const notes = async (run, name) =>
    (await run(`load ${name} --format json`)).json().context?.notes;

  it("is whole after an update that is killed at any commit", async () => {
    const project = await reviewedProject({ ...TAX, "tax.py": "" });
    await project.run("index");
    // The cart stays as it is, so only this update knows to link it again.
    project.repo.write({ "tax.py": TAX["tax.py"] });
    await killAtEachStep(project, "index", async (when) => {
      expect(await callers(project.run), when).toEqual(["cart.py"]);
    });
  });

  it.each([
    ["dies inside a write", killedBeyond, { code: null }],
    ["finds the disk full", withRoomFor, { stderr: expect.stringMatching(/has room/) }],
  ])("loses nothing when it %s", async (_, fault, outcome) => {
    const { repo, run } = await reviewedProject(TAX);
    await run("index");
    await run("save work tax.py --notes kept");
    repo.write({ "till.py": TAX["cart.py"], "words.txt": lines(9000) });
    expect(await run("index", fault(40))).toMatchObject(outcome);
    expect(await run(`save work tax.py --notes ${"n".repeat(90_000)}`, fault(40))).toMatchObject(
      outcome,
    );
    expect([await callers(run), await notes(run, "work")]).toEqual([
      ["cart.py", "till.py"],
      "kept",
    ]);
  });
});
