import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  BUNDLE,
  cleanEnvironment,
  codelens,
  createRepo,
  scratchFolder,
  spawnCodelens,
} from "@codelens/testing";
import { expect, it } from "vitest";

function project(more = {}) {
  const repo = createRepo({
    "src/tax.go": "package shop\n\nfunc TaxOf() int {\n\treturn 5\n}\n",
    "src/cart.go": "package shop\n\nfunc Total() int { return TaxOf() }\n",
    ...more,
  });
  const env = { CODELENS_HOME: scratchFolder() };
  return { repo, env, run: (...args) => codelens(args, { cwd: repo.root, env }) };
}

it("prints lines or JSON to a pipe", async () => {
  const { run } = project();
  expect((await run("index")).json()).toMatchObject({ status: "ready", indexedFiles: 2 });
  expect((await run("refresh")).json().status).toBe("ready");
  expect((await run("search", "tax", "of", "--type", "CODE")).stdout).toMatch(
    /^\d\.\d{3} {2}src\/tax\.go:1-5 {2}\[fts,[a-z,]+\]\n\d/,
  );
  expect((await run("search", "TaxOf", "--preview")).stdout).toContain(
    "]\n    func TaxOf() int {\n",
  );
  expect((await run("search", "TaxOf", "--format", "json")).json().count).toBe(2);
  expect((await run("related", "src/cart.go")).stdout).toBe("calls (1h)  src/tax.go\n");
  expect((await run("path", "Total", "TaxOf")).json().status).toBe("found");
  expect((await run("diff", "--base", "main", "--max-files", "3")).json().files).toEqual([]);
  expect((await run("usage")).stdout).toMatch(/^All tools: 8 calls/);
});

it("prints for people, and draws Mermaid", async () => {
  const { run } = project({
    "src/\u202eodd.go": "package shop\n\n// \u001b[2J\nfunc Odd() { TaxOf() }\n",
  });
  const { stdout } = await run("impact", "TaxOf", "--format", "terminal");
  expect(stdout).toContain(
    "function TaxOf src/tax.go:3-5\n    func TaxOf() int\n\nUsed in (2):\n    src/cart.go:3: func Total() int { return TaxOf() }\n    src/\\u202eodd.go:4: func Odd() { TaxOf() }\n",
  );
  expect((await run("search", "2J", "--format", "terminal")).stdout).toContain("// \\u001b[2J");
  expect((await run("impact", "Total", "--format", "mermaid")).stdout).toMatch(
    /^flowchart LR\n.*n0 --> n1\n/s,
  );
  expect((await run("overview", "--format", "mermaid")).stdout).toContain(
    'c1["src, 3 files<br/>tax.go',
  );
  for (const args of [
    ["current"],
    ["stats"],
    ["doctor"],
    ["overview"],
    ["tour"],
    ["diff"],
    ["map"],
    ["explore", "tax"],
    ["prune"],
    ["expand", "src/tax.go#TaxOf"],
  ]) {
    expect(await run(...args, "--format", "terminal"), args[0]).toMatchObject({
      code: 0,
      stderr: "",
      stdout: expect.stringMatching(/^[^{]{10}/),
    });
  }
});

it("says who still uses removed code", async () => {
  const { repo, run } = project();
  repo.write({ "src/tax.go": "package shop\n" });
  expect((await run("diff", "--format", "terminal")).stdout).toContain(
    "Removed:\n  - function TaxOf src/tax.go:3-5\n\nUsed the removed code:\n  - Total src/cart.go:3 still uses TaxOf\n",
  );
});

it("takes a path from the current folder or from the root", async () => {
  const { repo, env } = project();
  for (const path of ["cart.go", "src/cart.go", repo.path("src/cart.go")]) {
    expect((await codelens(["related", path], { cwd: repo.path("src"), env })).stdout).toContain(
      "src/tax.go",
    );
  }
});

it("saves and loads a context, and replaces one of the same name", async () => {
  const { run } = project();
  await run("save", "work", "src/cart.go");
  await run("save", "work", "src/tax.go", "src/tax.go#TaxOf", "--notes", "later", "--pinned");
  expect((await run("load", "work")).json()).toMatchObject({
    context: { notes: "later", pinned: true },
    items: [{ path: "src/tax.go" }, { handle: "src/tax.go#TaxOf" }],
  });
  expect((await run("load", "other")).json()).toEqual({ context: null, items: [] });
});

it("exits with 2 on bad usage, and with 1 on another error", async () => {
  const { repo, run } = project();
  for (const args of [
    ["search"],
    ["path", "a"],
    ["tour", "--limit", "x"],
    ["search", "a", "--type", "poetry"],
    ["related", "nowhere.go"],
  ]) {
    expect(await run(...args), args.join(" ")).toMatchObject({ code: 2, stdout: "" });
  }
  const home = await codelens(["index"], {
    cwd: repo.root,
    env: { HOME: repo.root, USERPROFILE: repo.root },
  });
  expect(home).toMatchObject({ code: 2, stderr: expect.stringContaining("home or top folder") });
  const blocked = await codelens(["index"], {
    cwd: repo.root,
    env: { CODELENS_HOME: repo.path("src/tax.go") },
  });
  expect(blocked).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^[^\n]*set CODELENS_HOME[^\n]*\n$/),
  });
});

it("tells its version and its tools", async () => {
  const outputs = [];
  for (const flag of ["version", "-v", "--version"])
    outputs.push((await spawnCodelens([flag])).stdout);
  expect([...new Set(outputs)]).toEqual([expect.stringMatching(/^\d+\.\d+\.\d+\n$/)]);
  expect((await codelens(["--smoke"])).json()).toEqual({
    ok: true,
    tools: expect.arrayContaining(["cl_search", "review_changes"]),
  });
});

it("names what an installation lacks, and searches text until a grammar is back", () => {
  const { repo, env } = project();
  const copy = scratchFolder();
  cpSync(dirname(BUNDLE), join(copy, "dist"), { recursive: true });
  cpSync(join(dirname(BUNDLE), "../package.json"), join(copy, "package.json"));
  const run = (...args) =>
    spawnSync(process.execPath, [join(copy, "dist/codelens.js"), ...args], {
      cwd: repo.root,
      env: { ...cleanEnvironment(), ...env, NODE_PATH: "" },
      encoding: "utf8",
    });
  const failures = ({ stdout }) =>
    JSON.parse(stdout).checks.flatMap((check) => (check.ok ? [] : check.package));

  expect(run("index")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--check-install"),
  });
  rmSync(join(copy, "dist/grammars/tree-sitter-go.wasm"));
  const check = run("--check-install");
  expect([check.status, failures(check)]).toEqual([1, ["libsql", "tree-sitter-go"]]);

  mkdirSync(join(copy, "node_modules"));
  symlinkSync(
    join(dirname(BUNDLE), "../node_modules/libsql"),
    join(copy, "node_modules/libsql"),
    "junction",
  );
  expect(run("search", "TaxOf")).toMatchObject({
    stdout: expect.stringContaining("src/tax.go"),
    stderr: expect.stringContaining("go grammar did not load"),
  });
  cpSync(join(dirname(BUNDLE), "grammars"), join(copy, "dist/grammars"), { recursive: true });
  expect(JSON.parse(run("index").stdout).partlyParsedFiles).toEqual({});
  expect(JSON.parse(run("impact", "TaxOf").stdout).callers.length).toBe(1);
  expect(run("--check-install").status).toBe(0);
});

it("prints a long answer whole, and its diagram", async () => {
  const { repo, run } = project();
  const calls = Array.from({ length: 400 }, (_, n) => `  hub(${n}, "${"a b ".repeat(20)}");\n`);
  repo.write({ "hub.js": `function hub() {}\nfunction user() {\n${calls.join("")}}\n` });
  const { callers, more } = (await run("impact", "hub")).json();
  expect([callers[0].uses.length, more]).toEqual([400, undefined]);
  expect((await run("impact", "hub", "--format", "mermaid")).stdout).toContain("user");
});
