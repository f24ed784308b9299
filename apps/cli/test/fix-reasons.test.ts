import { readFileSync, writeFileSync } from "node:fs";
import {
  codelens,
  createRepo,
  finding,
  replies,
  scratchFolder,
  spawnCodelens,
  startGemini,
} from "@codelens/testing";
import { describe, expect, it } from "vitest";

const LIB = "export function tax() {\n  return 1;\n}\n";
const USER = 'import { tax } from "./lib.js";\ntax();\n';
const RENAMED = LIB.replace("tax", "duty");

function commands(repo, env = {}) {
  const options = { cwd: repo.root, env: { CODELENS_HOME: scratchFolder(), ...env } };
  return {
    review: async (...args) => (await codelens(["review", "-f", "json", ...args], options)).json(),
    fix: (args = ["--all"], input = undefined) => codelens(["fix", ...args], { ...options, input }),
    spawnFix: (args) => spawnCodelens(["fix", ...args], options),
  };
}

function renamed(env = {}) {
  const repo = createRepo({ "lib.js": LIB, "user.js": USER });
  repo.git("checkout", "-qb", "feature");
  repo.write({ "lib.js": RENAMED });
  return { repo, commit: () => repo.git("commit", "-qam", "Rename"), ...commands(repo, env) };
}

describe("a fix that rests on another file", () => {
  it.each([
    ["on another branch", ({ repo, commit }) => [commit(), repo.git("checkout", "-q", "main")]],
    ["after a stash", ({ repo }) => repo.git("stash", "-q")],
    ["after a second rename", ({ repo }) => repo.write({ "lib.js": LIB.replace("tax", "levy") })],
    ["after that file is deleted", ({ repo }) => repo.git("rm", "-qf", "lib.js")],
  ])("is refused %s, also from a report with no hashes", async (_, then) => {
    const run = renamed();
    const report = await run.review();
    then(run);
    expect(await run.fix()).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("rests on lib.js"),
    });
    delete report.findings[0].evidence[0].contentHash;
    const { code, stdout } = await run.fix(["--all", "--report", "-"], JSON.stringify(report));
    expect([code, stdout]).toEqual([1, expect.stringContaining("needs duty")]);
    expect(run.repo.read("user.js")).toBe(USER);
  });

  it("is refused where the reviewed commit is not checked out, and applies where it is", async () => {
    const { repo, commit, review, fix } = renamed();
    commit();
    repo.git("checkout", "-q", "main");
    await review("--commit", "feature");
    expect((await fix()).code).toBe(1);
    repo.git("checkout", "-q", "feature");
    expect([(await fix()).code, repo.read("user.js")]).toEqual([
      0,
      expect.stringContaining("duty"),
    ]);
  });

  it("is refused when the rename was undone while the model read it", async () => {
    const gemini = await startGemini();
    const { repo, review, fix } = renamed(gemini.env);
    gemini.answer = () => repo.write({ "lib.js": LIB }) && replies.findings();
    await review();
    expect([(await fix()).code, repo.read("user.js")]).toEqual([1, USER]);
  });

  it.each([true, false])("applies after a commit, with hashes: %s", async (hasHashes) => {
    const { repo, commit, review, fix } = renamed();
    const report = await review();
    commit();
    if (!hasHashes) delete report.findings[0].evidence[0].contentHash;
    expect((await fix(["--all", "--report", "-"], JSON.stringify(report))).code).toBe(0);
    expect(repo.read("user.js")).toContain("duty");
  });

  it("applies after that file got a fix of the same review", async () => {
    const replacement = "const two = 2;\nstart(two);";
    const claim = finding({
      file: "lib.js",
      line: 4,
      quote: "start(1);",
      severity: "critical",
      fix: { replacement },
    });
    const { repo, review, fix } = renamed((await startGemini(() => replies.findings(claim))).env);
    repo.write({ "lib.js": `${RENAMED}start(1);\n` });
    await review();
    expect([(await fix(["--only", "1"])).code, (await fix(["--only", "2"])).code]).toEqual([0, 0]);
    expect(repo.read("lib.js") + repo.read("user.js")).toMatch(/start\(two[\s\S]*duty/);
  });
});

async function reviewed(bytes, fixes) {
  const repo = createRepo({});
  writeFileSync(repo.path("a.js"), bytes);
  const claims = fixes.map(([line, quote, replacement]) =>
    finding({ file: "a.js", line, quote, fix: { replacement } }),
  );
  const { review, ...fixing } = commands(
    repo,
    (await startGemini(() => replies.findings(...claims))).env,
  );
  return { repo, report: await review(), ...fixing, bytes: () => readFileSync(repo.path("a.js")) };
}

describe("several fixes of one file", () => {
  const TEXT = "one();\r\nkept();\r\ntwo();\r\nkept();\r\nthree();";
  const FIXES = [
    [1, "one();", "one();\nmore();"],
    [3, "two();", "Two();\nmore();\nmost();"],
    [5, "three();", "Three();"],
  ];
  const FIXED =
    "one();\r\nmore();\r\nkept();\r\nTwo();\r\nmore();\r\nmost();\r\nkept();\r\nThree();";

  it("apply one after another, and --all takes the rest", async () => {
    const { fix, bytes } = await reviewed(TEXT, FIXES);
    for (const args of [["--only", "2"], ["--only", "1"], ["--all"]])
      expect((await fix(args)).code).toBe(0);
    expect([(await fix(["--only", "1"])).code, `${bytes()}`]).toEqual([1, FIXED]);
  });

  it("all apply from runs at the same time", async () => {
    const { spawnFix, bytes } = await reviewed(TEXT, FIXES);
    const runs = await Promise.all(["1", "2", "3"].map((number) => spawnFix(["--only", number])));
    expect([runs.map(({ code }) => code), `${bytes()}`]).toEqual([[0, 0, 0], FIXED]);
  });
});

describe("a file's encoding", () => {
  const little = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
  const latin1 = (text) => Buffer.from(text, "latin1");

  it.each([
    ["UTF-16LE", little, 'say("é😀");'],
    ["UTF-16BE", (text) => little(text).swap16(), 'say("é😀");'],
    ["UTF-8 with a BOM", (text) => Buffer.from(`\uFEFF${text}`), 'say("é😀");'],
    ["Latin-1", latin1, "say(2);"],
  ])("stays %s", async (_, encode, replacement) => {
    const { fix, bytes } = await reviewed(encode("say(1);\r\n// café\r\n"), [
      [1, "say(1);", replacement],
    ]);
    expect([(await fix()).code, bytes()]).toEqual([0, encode(`${replacement}\r\n// café\r\n`)]);
  });

  it.each([
    ["Latin-1", latin1("say(1);\n// café\n")],
    ["UTF-16 with half a pair", little("say(1);\n// \ud83d\n")],
  ])("is not mixed with UTF-8 or mended: %s", async (_, original) => {
    const { fix, bytes } = await reviewed(original, [[1, "say(1);", 'say("é");']]);
    await fix();
    expect(bytes()).toEqual(original);
  });

  it("may be PowerShell's in a report", async () => {
    const { repo, report, fix, bytes } = await reviewed("say(1);\n", [[1, "say(1);", "say(2);"]]);
    const diagnostics = [
      { message: "Loud", location: { path: "a.js", range: { start: { line: 1 } } } },
    ];
    writeFileSync(repo.path(".git/lint.json"), little(JSON.stringify({ diagnostics })));
    const { findings } = await commands(repo).review("--analyzer-report", ".git/lint.json");
    expect(findings).toMatchObject([{ source: "analyzer" }]);
    writeFileSync(repo.path("report.json"), little(JSON.stringify(report)));
    await fix(["--all", "--report", "report.json"]);
    expect(`${bytes()}`).toBe("say(2);\n");
  });
});
