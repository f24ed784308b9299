import {
  API_KEY,
  codelens,
  createRepo,
  finding,
  madeUpSecrets,
  replies,
  scratchFolder,
  startCodelens,
  startGemini,
} from "@codelens/testing";
import { describe, expect, it } from "vitest";

const CLAIM = finding({
  file: "src/sum.js",
  line: 2,
  quote: "  return a - b;",
  title: "Subtracts",
  fix: { replacement: "  return a + b;" },
});

async function setUp(answer = () => replies.findings(CLAIM), committed = {}) {
  const repo = createRepo(committed);
  repo.write({ "src/sum.js": "function sum(a, b) {\n  return a - b;\n}\n" });
  const server = await startGemini(answer);
  const options = (env) => ({ cwd: repo.root, env: { ...server.env, ...env } });
  const run = (args = [], env = {}) => codelens(["review", ...args], options(env));
  return { repo, server, run, options };
}

describe("the terminal view", () => {
  it("gives the place, the code and the fix, with progress on stderr", async () => {
    const { code, stdout, stderr } = await (await setUp()).run();
    expect(code).toBe(0);
    expect(stdout).toMatch(/1\. HIGH Subtracts\n {3}src\/sum\.js:2 /);
    expect(stdout).toContain("   > 2 │   return a - b;\n");
    expect(stdout).toContain("   +   return a + b;\n");
    expect(stderr).toContain("1 of 1 request done");
  });

  it("starts, with no key, by saying what ran and how to turn Gemini on", async () => {
    const { code, stdout } = await (await setUp()).run([], { GEMINI_API_KEY: "" });
    expect(code).toBe(0);
    expect(stdout).toMatch(/\nNo model ran, only the built-in checks.*\n.*set GEMINI_API_KEY/);
    expect(stdout.match(/no model|GEMINI_API_KEY/gi)).toHaveLength(2);
  });

  it.each([
    [{}, false],
    [{ FORCE_COLOR: "1" }, true],
    [{ FORCE_COLOR: "1", NO_COLOR: "1" }, false],
  ])("under %j has colour: %s", async (env, coloured) => {
    expect((await (await setUp()).run([], env)).stdout.includes("\x1b[")).toBe(coloured);
  });

  it("lets no text steer the terminal or pose as a workflow command", async () => {
    const text = "a\x1b]0;title\x07\n::error::b ##[error]c";
    const { run } = await setUp(() =>
      replies.findings({ ...CLAIM, title: text, explanation: text }),
    );
    const { stdout, stderr } = await run();
    expect(stdout).toContain("a\\u001b]0;title\\u0007");
    expect(stdout + stderr).not.toMatch(/::error|##\[/);
  });
});

describe("the exit code", () => {
  it.each([
    [[], 0],
    [["--fail-on", "critical"], 0],
    [["--fail-on", "HIGH"], 1],
    [["--fail-on", "low", "--no-model"], 0],
    [["--fail-on", "low", "--staged"], 0],
    [["--fail-on", "low", "--dry-run"], 0],
  ])("after %j is %i", async (args, code) => {
    expect((await (await setUp()).run(args)).code).toBe(code);
  });

  it("is 3 when the model fails, whatever else was found", async () => {
    const { repo, run } = await setUp(() => replies.error(403, "DENIED", `Key ${API_KEY}.`));
    repo.write({ ".env": `KEY=${madeUpSecrets().github}\n` });
    const { code, stdout, stderr } = await run(["--fail-on", "low"]);
    expect(code).toBe(3);
    expect(stdout).toMatch(/^Incomplete review[\s\S]*refused the credentials[\s\S]*GitHub token/);
    expect(stdout + stderr).not.toContain(API_KEY);
  });

  it("is 3 under the token cap", async () => {
    const { code, stdout } = await (await setUp()).run(["--max-tokens", "10"]);
    expect([code, stdout]).toEqual([3, expect.stringContaining("token cap")]);
  });

  it.runIf(process.platform !== "win32")("is 3 after Ctrl-C, with a report", async () => {
    const { server, options } = await setUp(replies.stall);
    const { child, result } = startCodelens(["review", "--format", "json"], options());
    await expect.poll(() => server.requests.length).toBe(1);
    child.kill("SIGINT");
    const { code, json } = await result;
    expect([code, json().gaps[0].cause]).toEqual([3, "cancelled"]);
  });

  it.each([
    [["--base", "nope"], 'Unknown revision "nope"'],
    [["--diff", "src/sum.js"], "not a patch"],
    [["--diff", "absent.patch"], "no such file"],
    [["--staged", "--commit", "HEAD"], "cannot be used with"],
    [["--format", "xml"], "Use terminal, markdown"],
    [["--max-tokens", "-5"], "whole number"],
    [["--config", "src/sum.js"], "src/sum.js:1:"],
    [["--output", "src"], "it is a folder"],
    [["--stagd"], "Did you mean --staged?"],
    [["main"], "use --commit"],
  ])("is 2 after %j, with the cause and no call", async (args, cause) => {
    const { server, run } = await setUp();
    const { code, stdout, stderr } = await run(args);
    expect([code, stdout, server.requests]).toEqual([2, "", []]);
    expect(stderr).toContain(cause);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  it("is 2 outside a repository", async () => {
    const { code, stderr } = await codelens(["review"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("not a git repository")]);
  });
});

it("reviews a patch from stdin, with no repository and no git", async () => {
  const input = createRepo({ "a.js": `"${madeUpSecrets().google}"\n` }).git("show");
  const { json } = await codelens(["review", "--diff", "-", "-f", "json"], {
    input,
    env: { PATH: "" },
  });
  expect(json().findings).toMatchObject([{ rule: "secret", file: "a.js", line: 1 }]);
});

it("reviews a commit where git is not installed", async () => {
  const { repo, run } = await setUp();
  const { json } = await run(["--commit", repo.commit(), "-f", "json"], { PATH: "" });
  expect(json().findings).toMatchObject([{ title: "Subtracts", fix: { line: 2 } }]);
});

it.each([
  ["out/review.md", "## CodeLens review"],
  ["review.SARIF", '"version": "2.1.0"'],
  ["review.txt", "1. HIGH Subtracts"],
])("writes %s in the form that its name implies", async (name, text) => {
  const { repo, run } = await setUp();
  expect((await run(["--output", name])).stdout).toBe("");
  expect(repo.read(name)).toContain(text);
});

it("shows files and tokens in a dry run, the text on request, and sends nothing", async () => {
  const { server, run } = await setUp();
  const { stdout } = await run(["--dry-run"]);
  expect(stdout).toMatch(/- src\/sum\.js[\s\S]*about [\d,]+ tokens/);
  expect(stdout).not.toContain("a - b");
  expect((await run(["--show-prompt"])).stdout).toContain("2+|  return a - b;");
  expect(server.requests).toEqual([]);
});

it("keeps its cache under CODELENS_HOME and nothing in the repository", async () => {
  const { repo, server, run } = await setUp();
  const env = { CODELENS_HOME: scratchFolder() };
  for (const args of [[], [], ["--no-cache"]]) await run(args, env);
  expect(server.requests).toHaveLength(2);
  expect(repo.git("status", "--short", "--ignored", "-uall")).toBe("?? src/sum.js\n");
});

describe("settings", () => {
  it("come from flags, then the environment, then the file", async () => {
    const { server, run } = await setUp(undefined, { ".codelens.yml": "model: gemini-4-file\n" });
    const env = { GEMINI_MODEL: "gemini-4-env" };
    await run(["--model", "gemini-4-flag"], env);
    await run([], env);
    await run([], { GEMINI_MODEL: "" });
    await run(["--no-model"], env);
    expect(server.requests.map(({ url }) => /4-(\w+)/.exec(url)[1])).toEqual([
      "flag",
      "env",
      "file",
    ]);
  });

  it("come from the base commit in CI", async () => {
    const { repo, run } = await setUp(undefined, { ".codelens.yml": "failOn: high\n" });
    repo.write({ ".codelens.yml": "failOn: none\n" });
    expect([(await run()).code, (await run([], { CI: "true" })).code]).toEqual([0, 1]);
  });

  it("cannot send the key anywhere else", async () => {
    const elsewhere = await startGemini();
    const { run } = await setUp(undefined, { ".codelens.yml": `baseUrl: ${elsewhere.url}\n` });
    const { code, stderr } = await run();
    expect([code, elsewhere.requests]).toEqual([2, []]);
    expect(stderr).toContain('.codelens.yml:1: unknown key "baseUrl"');
  });
});
