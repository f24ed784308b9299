import { codelens, createRepo, finding, lines, scratchFolder } from "@codelens/testing";
import { briefRepositoryReview } from "@codelens/tools";
import { saveBrief } from "@codelens/tools/review";
import { expect, it } from "vitest";

const BUG = finding({ file: "a.js", line: 1, quote: "a(BUG);", fix: { replacement: "a();" } });

function setUp(files = {}) {
  const repo = createRepo({}).write({ "a.js": "a(BUG);\n", ...files });
  const env = { CODELENS_HOME: scratchFolder() };
  const run = (command, more) => codelens(command.split(" "), { cwd: repo.root, env, ...more });
  const answers = (brief, findings = [BUG]) =>
    JSON.stringify({ brief: brief.id, reviewer: "Some Model", parts: [{ id: "1", findings }] });
  return { repo, env, run, answers };
}

it("reviews with the brief's selectors, from any folder, and the fix applies", async () => {
  const { repo, run, answers } = setUp({ "b.js": "b();\n" });
  repo.git("add", "a.js");
  const input = `\ufeff\`\`\`json\r\n${answers((await run("brief --staged")).json())}\r\n\`\`\`\r\n`;
  const { code, stdout } = await run("submit - --fail-on high", { input, cwd: scratchFolder() });
  expect(code).toBe(1);
  expect(stdout).toMatch(/a\.js:1[\s\S]*The reviewer was Some Model/);
  expect(stdout).not.toContain("b.js");
  await run("fix --all");
  expect(repo.read("a.js")).toBe("a();\n");
});

it("prints one part as text, and calls the review incomplete without the others", async () => {
  const { run, answers } = setUp({ "x.js": lines(2000, "x()//"), "y.js": lines(2000, "y()//") });
  const brief = (await run("brief")).json();
  const { stdout } = await run("brief --format text --part 2");
  expect(stdout.match(/^(BRIEF|PART) \w+/gm)).toEqual([`BRIEF ${brief.id}`, "PART 2"]);
  const { code, json } = await run("submit - --format json", { input: answers(brief, []) });
  expect([code, json().complete]).toEqual([3, false]);
});

it("refuses answers that it cannot use, with the cause", async () => {
  const { repo, run, answers } = setUp();
  const brief = (await run("brief")).json();
  repo.write({ "a.js": "a(BUG, 2);\n" });
  for (const [input, cause] of [
    ['{"brief":', "not valid JSON"],
    [answers({ id: "0".repeat(32) }), /brief/],
    [answers(brief), "changed since"],
  ])
    expect(await run("submit -", { input })).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(cause),
    });
});

it("keeps a brief's issues for its answers, and prints the overview above the findings", async () => {
  const { repo, env, run, answers } = setUp({ "b.js": "b();\n" });
  const issues = [{ name: "#3", title: "Call c", body: "" }];
  const options = { overview: true, background: "Calls.", issues };
  const brief = await briefRepositoryReview(repo.root, options);
  await saveBrief(env.CODELENS_HOME, brief.id, repo.root, options);
  const overview = {
    summary: "Calls \u001b[2Ja.",
    groups: [{ title: "Calls", files: ["b.js", "a.js"] }],
    notDone: [{ issue: "#3", asked: "Call c." }],
  };
  const input = JSON.stringify({ ...JSON.parse(answers(brief)), overview });
  const { stdout } = await run("submit -", { input });
  expect(stdout).toMatch(
    /Overview: Calls \\u001b\[2Ja\.\n\nRead in this order:\n {2}- Calls: b\.js, a\.js\n.*- #3: Call c\..*a\.js:1/s,
  );
});

it("takes answers to a brief that the shell redirected into the work tree", async () => {
  const { repo, run, answers } = setUp({ "brief.json": "" });
  const { stdout, json } = await run("brief");
  repo.write({ "brief.json": stdout });
  expect((await run("submit - -f json", { input: answers(json()) })).json().complete).toBe(true);
});
