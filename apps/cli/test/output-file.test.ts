import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, linkSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import {
  BUNDLE,
  codelens,
  createRepo,
  openRepo,
  scratchFolder,
  startGemini,
} from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { IS_WINDOWS } from "./home.js";

function project() {
  const repo = createRepo({ "a.js": "one();\n", "README.md": "# Shop\n", ".gitignore": "out/\n" });
  repo.write({ "a.js": "<<<<<<< a\none();\n=======\ntwo();\n>>>>>>> b\n", "new.md": "Notes\n" });
  const outside = openRepo(scratchFolder()).write({ "x.patch": `${repo.git("diff")}\n` });
  const shell = (line) =>
    spawnSync("sh", ["-c", `codelens() { "$NODE" "$BUNDLE" "$@"; }; ${line}`], {
      cwd: repo.root,
      env: {
        ...process.env,
        NODE: process.execPath,
        BUNDLE,
        OUT: outside.root,
        CODELENS_HOME: scratchFolder(),
      },
      encoding: "utf8",
    });
  return { repo, outside, shell, run: (args, env = {}) => codelens(args, { cwd: repo.root, env }) };
}

describe("--output never overwrites", () => {
  it.each([
    ["out/in", "review", "--diff", "out/../out/in"],
    ["out/in", "review", "--analyzer-report", "out/in"],
    ["out/in", "review", "--config", "out/in"],
    ["out/in", "review", "--baseline", "out/in"],
    ["out/in", "merge", "out/other", "out/in"],
    [".codelens.yml", "review", "--staged"],
    [".codelens-baseline.json", "review", "--staged"],
    ["a.js", "review"],
    ["new.md", "review"],
    ["new.js", "review", "--staged"],
    ["README.md", "review", "--dry-run"],
    ["README.md", "eval", "cases"],
    [".git/config", "review"],
  ])("%s in %s %s, and pays no model", async (file, ...args) => {
    const [gemini, { repo, run }] = [await startGemini(), project()];
    repo.write({
      "out/in": "{}",
      ".codelens.yml": "",
      ".codelens-baseline.json": "",
      "new.js": "1",
    });
    const before = repo.read(file);
    const { code, stderr } = await run([...args, "--output", file], gemini.env);
    expect(stderr).toContain(`Cannot write --output ${file}: it is`);
    expect([code, repo.read(file), gemini.routes]).toEqual([
      args[0] === "eval" ? 1 : 2,
      before,
      [],
    ]);
  });

  it("a tracked file of another repository, though it quotes a report", async () => {
    const text = "# Reviews\n\nCodeLens reviewed all work not yet on main\n";
    const other = createRepo({ "README.md": text });
    const { code } = await project().run(["review", "-o", other.path("README.md")]);
    expect([code, other.read("README.md")]).toEqual([2, text]);
  });

  it.skipIf(IS_WINDOWS)("an input behind a link or on standard input", () => {
    const { repo, outside, shell } = project();
    const before = [outside.read("x.patch"), repo.read("a.js")];
    linkSync(outside.path("x.patch"), outside.path("hard"));
    symlinkSync(repo.path("a.js"), outside.path("soft"));
    for (const flags of [
      '--diff - -o "$OUT/x.patch" < "$OUT/x.patch"',
      '--diff "$OUT/x.patch" -o "$OUT/hard"',
      '-o "$OUT/soft"',
    ])
      expect(shell(`codelens review ${flags}`).status, flags).toBe(2);
    expect([outside.read("x.patch"), repo.read("a.js")]).toEqual(before);
  });
});

describe("--output replaces", () => {
  it("an earlier report in any format, also one that is committed", async () => {
    const { repo, run } = project();
    repo.write({ report: "" }).git("add", "report");
    const formats = ["terminal", "json", "markdown", "sarif", "rdjson", "gitlab", "html"];
    const dryRuns = [["--dry-run"], ["--dry-run", "-f", "json"]];
    for (const args of [...formats.map((format) => ["-f", format]), ...dryRuns, []]) {
      const { stderr } = await run(["review", "a.js", "-o", "report", ...args]);
      expect(stderr, `${args}`).not.toContain("Cannot write");
    }
    expect(repo.read("report")).toContain("merge conflict");
  });

  it.each([["out/x.js"], ["new.md", "--staged"]])(
    "%s, which is not reviewed",
    async (file, ...args) => {
      const { repo, run } = project();
      repo.write({ "out/x.js": "old" });
      await run(["review", "-f", "json", "-o", file, ...args]);
      expect(JSON.parse(repo.read(file)).version).toBe(1);
    },
  );

  describe.skipIf(IS_WINDOWS)("on POSIX", () => {
    it("a whole file or nothing, and prints the report that did not fit", () => {
      const { outside, shell } = project();
      outside.write({ "r.html": "old" });
      const { status, stdout } = shell(
        `ulimit -f 20; trap '' XFSZ; codelens review -o "$OUT/r.html"`,
      );
      expect([status, outside.read("r.html"), stdout]).toEqual([
        2,
        "old",
        expect.stringContaining("</html>"),
      ]);
      expect(readdirSync(outside.root).sort()).toEqual(["r.html", "x.patch"]);
    });

    it("the file behind a link, there or not, with its mode", async () => {
      const { outside, run } = project();
      symlinkSync("real.json", outside.path("link.json"));
      await run(["review", "-o", outside.path("link.json")]);
      chmodSync(outside.path("real.json"), 0o600);
      await run(["review", "-o", outside.path("link.json")]);
      expect(lstatSync(outside.path("link.json")).isSymbolicLink()).toBe(true);
      expect(statSync(outside.path("real.json")).mode & 0o777).toBe(0o600);
    });

    it.each([
      "codelens review -o /dev/stdout | cat",
      "echo first > log; codelens review -o /dev/stdout >> log; echo last >> log; grep -q first log && cat log",
      '{ codelens review -o /dev/fd/3; echo last >&3; } 3>> "$OUT/log"; grep -q last "$OUT/log" && cat "$OUT/log"',
      'cat "$OUT/pipe" & codelens review -o "$OUT/pipe"; wait',
    ])("no stream: %s", (line) => {
      const { outside, shell } = project();
      execFileSync("mkfifo", [outside.path("pipe")]);
      expect(shell(line).stdout).toContain("merge conflict");
    });
  });
});

it("keeps a task file that lies in the folder of an evaluation's results", async () => {
  const repo = createRepo({
    "a.js": "export function totalPrice() {}\n",
    "b.js": "export function countItems() {}\n",
  });
  const out = openRepo(scratchFolder());
  const args = ["eval", repo.root, "--quick", "--suite", "retrieval", "--output", out.root];
  await codelens(args);
  const tasks = out.read("tasks.json");
  const { stdout } = await codelens([
    ...args,
    "--tasks-file",
    out.path("tasks.json"),
    "--tasks",
    "1",
    "--json",
  ]);
  expect([JSON.parse(stdout).options.tasks, out.read("tasks.json")]).toEqual([1, tasks]);
  expect(JSON.parse(tasks).tasks.length).toBeGreaterThan(1);
});
