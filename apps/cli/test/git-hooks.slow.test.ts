import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import {
  cleanEnvironment,
  codelens,
  createRepo,
  madeUpSecrets,
  openRepo,
  scratchFolder,
  startGemini,
} from "@codelens/testing";
import { describe, expect, it } from "vitest";

const SOUND = {
  "tax.js": "export function tax() {}\n",
  "cart.js": 'import { tax } from "./tax.js";\ntax();\n',
};
const BREAK = { "tax.js": "export function vat() {}\n" };
const HARMLESS = { "notes.txt": "hello\n" };
const onPosix = process.platform !== "win32";

function project(repo = createRepo(SOUND)) {
  const home = scratchFolder();
  async function git(args, env = {}) {
    const child = spawn("git", args.split(" "), {
      cwd: repo.root,
      env: { ...cleanEnvironment(), CODELENS_HOME: home, ...env },
    });
    const [out, error, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { code, said: out + error };
  }
  return {
    repo,
    git,
    hook: (...args) => codelens(["hook", ...args], { cwd: repo.root }),
    script(name, content) {
      chmodSync(repo.write({ [name]: content }).path(name), 0o750);
    },
    commit(files, env) {
      repo.write(files).git("add", "--all");
      return git("commit -m next", env);
    },
  };
}

describe("before a commit", () => {
  it("stops a break, and lets a sound change through in one line", async () => {
    const { repo, hook, commit, git } = project();
    expect(await hook("install")).toMatchObject({ code: 0, stderr: "" });
    const passed = await commit(HARMLESS);
    expect(passed.code).toBe(0);
    expect(passed.said).toMatch(/^CodeLens, staged changes: No model ran.*$/m);

    // With -a, git hands the hook an index of its own.
    repo.write(BREAK);
    const stopped = await git("commit -a -m next");
    expect(stopped.code).toBe(1);
    expect(stopped.said).toMatch(/cart\.js:1 {2}broken-reference.*git commit --no-verify/s);
    expect(repo.git("rev-list", "--count", "HEAD")).toBe("2\n");
  });

  it("reviews only what is committed, in a linked worktree too", async () => {
    const main = project();
    await main.hook("install");
    const folder = join(scratchFolder(), "linked");
    main.repo.git("worktree", "add", "--quiet", folder);
    const { repo, git } = project(openRepo(folder));
    repo.write({ ...BREAK, ...HARMLESS }).git("add", "--all");
    expect((await git("commit -m one notes.txt")).code).toBe(0);
    expect((await git("commit -m rest")).code).toBe(1);
  });

  it("reviews how a merge was resolved, and not what the other branch brings", async () => {
    const { repo, hook, commit, git } = project();
    repo.git("switch", "--quiet", "--create", "feature");
    repo.commit({ "notes.txt": "ours\n" });
    repo.git("switch", "--quiet", "main");
    repo.commit({ ...BREAK, "notes.txt": "theirs\n" });
    repo.git("switch", "--quiet", "feature");
    await hook("install");
    await git("merge main");
    expect(await commit({})).toEqual({
      code: 1,
      said: expect.stringMatching(/notes\.txt:1.*conflict-marker/),
    });
    expect(await commit({ "notes.txt": "both\n" })).toEqual({
      code: 0,
      said: expect.stringContaining("apart from the files that the merge brings in"),
    });
  });

  it("takes its threshold from the flag, then from the settings", async () => {
    const { hook, commit } = project(createRepo({ ...SOUND, ".codelens.yml": "failOn: none\n" }));
    await hook("install", "--fail-on", "High");
    expect((await commit(BREAK)).code).toBe(1);
    await hook("install");
    expect(await commit({})).toEqual({ code: 0, said: expect.stringContaining("cart.js:1") });
  });

  it("sends nothing to a model unless asked, and stops when that review is incomplete", async () => {
    const gemini = await startGemini();
    const { hook, commit } = project();
    await hook("install");
    await commit({ "a.js": "let a;\n" }, gemini.env);
    expect(gemini.requests).toHaveLength(0);
    await hook("install", "--with-model");
    expect((await commit({ "b.js": "let b;\n" }, gemini.env)).code).toBe(0);
    expect(gemini.requests).toHaveLength(1);
    expect(await commit({ "c.js": "let c;\n" }, { ...gemini.env, GEMINI_API_KEY: "bad" })).toEqual({
      code: 1,
      said: expect.stringContaining("stopped as the review is incomplete"),
    });
  });
});

describe("before a push", () => {
  async function pushing() {
    const remote = createRepo(undefined, ["--bare"]);
    const local = project();
    local.repo.git("remote", "add", "origin", remote.root);
    local.script(".git/hooks/pre-push", '#!/bin/sh\nprintf "%s:" "$1" >.git/got\ncat >>.git/got\n');
    await local.hook("install", "pre-push");
    return local;
  }

  it("reviews the pushed branch, and hands git's input on to the rest of the hook", async () => {
    const { repo, git } = await pushing();
    const id = repo.commit(HARMLESS);
    const first = await git("push origin main");
    expect(first.code).toBe(0);
    expect(first.said).toMatch(/CodeLens, commit \w+ \(first\).*\nCodeLens, commits /);
    expect(repo.read(".git/got")).toBe(
      `origin:refs/heads/main ${id} refs/heads/main ${"0".repeat(40)}\n`,
    );
    expect((await git("push origin main")).said).toContain("no new commits");
    expect(repo.read(".git/got")).toBe("origin:");

    repo.git("switch", "--quiet", "--create", "feature");
    repo.commit(BREAK);
    repo.git("switch", "--quiet", "main");
    expect(await git("push origin feature")).toEqual({
      code: 1,
      said: expect.stringMatching(/cart\.js:1.*git push --no-verify/s),
    });
    await git("push --no-verify origin feature");
    expect((await git("push origin :feature")).code).toBe(0);
  });

  it("stops a secret that a later commit removes, and not a mended break or an accepted secret", async () => {
    const { repo, git } = await pushing();
    const line = `const token = "${madeUpSecrets().github}";\n`;
    repo.commit({ ...BREAK, "kept.js": line });
    repo.commit({ ...SOUND, "kept.js": `// codelens-ignore: secret\n${line}` });
    expect((await git("push origin main")).code).toBe(0);

    repo.commit({ "leak.js": line }, "leak");
    repo.commit({ "leak.js": null });
    expect(await git("push origin main")).toEqual({
      code: 1,
      said: expect.stringMatching(/\(leak\).*leak\.js:1 {2}secret.*the history keeps it/s),
    });
  });

  it.each(["rebase main", "merge --no-edit main"])(
    "leaves out what others pushed, after git %s",
    async (update) => {
      const { repo, git } = await pushing();
      repo.git("switch", "--quiet", "--create", "feature");
      repo.commit(HARMLESS);
      repo.git("switch", "--quiet", "main");
      repo.commit(BREAK);
      repo.commit({ "more.txt": "more\n" });
      await git("push --no-verify origin main feature");
      repo.git("switch", "--quiet", "feature");
      await git(update);
      expect(await git("push --force origin feature")).toEqual({
        code: 0,
        said: expect.stringContaining("CodeLens, commits "),
      });
    },
  );

  it("takes the range from the pre-commit framework", async () => {
    const repo = createRepo(SOUND);
    const from = repo.git("rev-parse", "HEAD").trim();
    const to = repo.commit(BREAK);
    repo.commit(SOUND);
    const env = { PRE_COMMIT: "1", PRE_COMMIT_FROM_REF: from, PRE_COMMIT_TO_REF: to };
    for (const hook of ["pre-commit", "pre-push"])
      expect((await codelens(["hook", "run", hook], { cwd: repo.root, env })).code).toBe(1);
  });
});

describe("beside other hooks", () => {
  it.each([
    ["a shell script", Buffer.from("#!/bin/sh\n# caf\xe9\necho theirs\nexit 0\n", "latin1")],
    ["a script with no #! line", Buffer.from("echo theirs")],
    ["a Node script", Buffer.from('#!/usr/bin/env node\nconsole.log("theirs");\n')],
  ])("keeps %s, and gives it back byte for byte", async (_kind, content) => {
    const { repo, hook, commit, script } = project();
    const name = ".git/hooks/pre-commit";
    script(name, content);
    const before = [readdirSync(repo.path(".git/hooks")), statSync(repo.path(name)).mode];
    await hook("install");
    const installed = repo.read(name);
    expect((await hook("install")).stdout).toContain("has the review already");
    expect(repo.read(name)).toBe(installed);
    expect((await commit(HARMLESS)).said).toMatch(/CodeLens.*theirs/s);
    expect((await commit(BREAK)).code).toBe(1);

    await hook("uninstall");
    expect(repo.read(name, null)).toEqual(content);
    expect([readdirSync(repo.path(".git/hooks")), statSync(repo.path(name)).mode]).toEqual(before);
  });

  it("follows core.hooksPath, and writes no path of this machine into the project", async () => {
    const { repo, hook } = project();
    repo.git("config", "core.hooksPath", "tools/hooks");
    repo.write({ "sub/a.txt": "a\n" });
    const { stdout } = await codelens(["hook", "install"], { cwd: repo.path("sub") });
    expect(stdout).toContain("part of the project");
    expect(repo.read("tools/hooks/pre-commit")).not.toContain(process.execPath);
    expect(existsSync(repo.path(".git/hooks/pre-commit"))).toBe(false);
    await hook("uninstall");
    expect(readdirSync(repo.path("tools/hooks"))).toEqual([]);
  });

  it("writes to Husky's scripts, and not to the folder that it rewrites", async () => {
    const { repo, hook } = project();
    repo.write({ ".husky/_/h": "", ".husky/pre-commit": "npm test\n" });
    repo.git("config", "core.hooksPath", ".husky/_");
    await hook("install");
    expect(repo.read(".husky/pre-commit")).toMatch(/codelens hook run pre-commit.*npm test\n$/s);
  });

  it.runIf(onPosix)("keeps a link, and runs only under its own name", async () => {
    const { repo, hook, commit, script } = project();
    script(".git/all-hooks", '#!/bin/sh\nbasename "$0"\n');
    for (const name of ["pre-commit", "commit-msg"])
      symlinkSync("../all-hooks", repo.path(`.git/hooks/${name}`));
    await hook("install");
    expect(lstatSync(repo.path(".git/hooks/pre-commit")).isSymbolicLink()).toBe(true);
    expect((await commit(HARMLESS)).said).toMatch(/\nCodeLens.*\npre-commit\ncommit-msg\n/);
  });

  it.runIf(onPosix)("changes nothing where it cannot tell what is wanted", async () => {
    const { repo, hook, script } = project();
    const name = ".git/hooks/pre-commit";
    const refusal = (words) => ({ code: 2, stderr: expect.stringContaining(words) });
    repo.write({ [name]: "#!/bin/sh\nexit 1\n" });
    expect(await hook("install")).toMatchObject(refusal("is not executable"));
    script(name, "#!/bin/sh\n# codelens pre-commit end\n");
    expect(await hook("install")).toMatchObject(refusal("marker lines"));
    expect(await hook("uninstall")).toMatchObject(refusal("marker lines"));
    expect(repo.read(name)).toBe("#!/bin/sh\n# codelens pre-commit end\n");
    repo.git("config", "core.hooksPath", "/dev/null");
    expect(await hook("install")).toMatchObject(refusal("core.hooksPath"));
    expect(await codelens(["hook", "install"])).toMatchObject(refusal("not a git repository"));
  });
});
