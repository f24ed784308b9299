import {
  codelens,
  createRepo,
  filesIn,
  fittingReply,
  madeUpSecrets,
  replies,
  startGemini,
} from "@codelens/testing";
import { expect, it } from "vitest";

async function setUp(answer = fittingReply) {
  const repo = createRepo({ "src/a.js": "one();\n" }).write({ "src/a.js": "two();\n" });
  const server = await startGemini((request) => answer(request));
  const run = (line, { env, ...more } = {}) =>
    codelens(Array.isArray(line) ? line : line.split(" "), {
      cwd: repo.path("src"),
      env: { ...server.env, ...env },
      ...more,
    });
  return { repo, server, run };
}

it.each([
  ["risk", "Risk: low (1/100)"],
  ["summary", "src/a.js: modified"],
  ["pr-impact", "Rollback: trivial"],
  ["test-plan --max-test-cases 3", "Coverage: "],
  ["breaking-changes", "0 breaking changes"],
  ["complexity", "Time: "],
  ["ask a.js Why?", "Confidence: high"],
  ["smells a.js", "Health: healthy"],
  ["refactor a.js", "A scripted sentence."],
  ["docs a.js", "Documented 0 of 1"],
  ["verify a.js Why?", "No code ran"],
  ["debug Crashes a.js", "A scripted answer."],
  ["chat Why? . --thinking-mode LOW", "A scripted answer."],
  ["run review_diff", "No findings in the 1 file"],
  ["run review_changes --unstaged --paths a.js", "No findings in the 1 file"],
  ["run review_pending_changes --no-include-staged", "Repository .: unstaged"],
])("codelens %s needs no earlier call, and prints for people", async (line, text) => {
  const { run, server } = await setUp();
  expect(await run(line)).toMatchObject({ code: 0, stdout: expect.stringContaining(text) });
  expect(server.requests.flatMap(filesIn)).toEqual(["src/a.js"]);
});

it("takes a diff from a file, stdin or a selector", async () => {
  const { repo, run, server } = await setUp();
  const patch = createRepo({ "b.js": "b\n" }).git("show");
  repo.write({ "src/b.patch": patch });
  await run("risk b.patch");
  await run("pr-impact -", { input: patch });
  await run("pr-impact --commit HEAD");
  expect(server.requests.map(({ prompt }) => prompt.match(/1\+\|.*/)[0])).toEqual([
    "1+|b",
    "1+|b",
    "1+|one();",
  ]);
});

it.each([
  ["run review_changes --diff -", "", 0, /no change to review/],
  ["run review_changes -", '{"diff": ""}', 0, /no change to review/],
  ["run review_brief --diff -", "\r\n", 0, /No file is for a model/],
  ["risk -", "", 0, /no changes/],
  ["pr-impact -", "\n", 0, /no changes/],
  ["run review_changes --commit=", "", 2, /revision|commit/],
  ["run review_changes --base=", "", 2, /revision|base/],
])("codelens %s does not widen an empty selection to all work", async (line, input, exit, said) => {
  const { run, server } = await setUp();
  const { code, stdout, stderr } = await run(line, { input });
  expect([code, stdout + stderr, server.requests]).toEqual([exit, expect.stringMatching(said), []]);
  expect(stdout).not.toContain("a.js");
});

it("counts a secret in a file that the model does not see toward the risk", async () => {
  const { repo, run } = await setUp();
  repo.write({ ".env": `A=${madeUpSecrets().github}\n` });
  expect((await run("risk --format json")).json()).toMatchObject({
    ok: true,
    result: { bucket: "critical" },
  });
});

it("runs any tool from JSON, with flags on top", async () => {
  const { run, server } = await setUp();
  const args = JSON.stringify({ current_analysis: "Old", files: ["a.js"] });
  const { json } = await run([
    "run",
    "think_deeper",
    args,
    "--current-analysis",
    "New",
    "-f",
    "json",
  ]);
  expect(json()).toMatchObject({ status: "success" });
  expect(server.requests[0].prompt).toMatch(/two\(\);[\s\S]*> New/);
});

it.each([
  ["risk --staged", 0, "no changes"],
  ["risk --base nope", 2, "Unknown revision"],
  ["risk a.js --staged", 2, "not both"],
  ["smells absent.js", 2, "no such file"],
  ["refactor a.js --max-suggestions many", 2, "maxSuggestions"],
  ["run chat [1]", 2, "not a JSON object"],
  ["run review_changes --cursor 1", 2, "unknown option"],
  ["run no_such_tool", 2, "unknown command"],
  ["risk", 3, "refused the credentials"],
  ["run review_changes", 3, "Incomplete review"],
])("codelens %s exits with %i", async (line, exitCode, message) => {
  const { code, stdout, stderr } = await (await setUp(replies.badKey)).run(line);
  expect([code, stdout + stderr]).toEqual([exitCode, expect.stringContaining(message)]);
});

it("lets no answer steer the terminal", async () => {
  const { run } = await setUp(() => replies.text("a\x1b[2Jb"));
  expect((await run("chat Hello")).stdout).toBe("a\\u001b[2Jb\n");
});
