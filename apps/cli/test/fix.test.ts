import { chmodSync, statSync, symlinkSync } from "node:fs";
import {
  codelens,
  createRepo,
  finding,
  replies,
  scratchFolder,
  startGemini,
} from "@codelens/testing";
import { expect, it } from "vitest";

const FILES = { "a.js": "one();\r\nkept();\r\ntwo();\r\n", "b.js": "three();\n" };
const FIXED = { "a.js": "One();\r\nmore();\r\nkept();\r\nTwo();\r\n", "b.js": "Three();\n" };
const CLAIMS = [
  ["a.js", 1, "one();", "One();\nmore();", "high"],
  ["a.js", 3, "two();", "Two();", "medium"],
  ["b.js", 1, "three();", "Three();", "low"],
].map(([file, line, quote, replacement, severity]) =>
  finding({ file, line, quote, severity, fix: { replacement } }),
);

async function reviewed({ asPatch = false } = {}) {
  const repo = createRepo({}).write(FILES);
  const server = await startGemini(() => replies.findings(...CLAIMS));
  const options = { cwd: repo.root, env: { ...server.env, CODELENS_HOME: scratchFolder() } };
  repo.git("add", ".");
  const [selector, input] = asPatch ? [["--diff", "-"], repo.git("diff", "--staged")] : [[]];
  return {
    repo,
    report: (
      await codelens(["review", "--format", "json", ...selector], { ...options, input })
    ).json(),
    fix: (args, more) => codelens(["fix", ...args], { ...options, ...more }),
    files: () => ({ "a.js": repo.read("a.js"), "b.js": repo.read("b.js") }),
  };
}

it("applies the last review's fixes, keeping line endings and mode", async () => {
  const { repo, fix, files } = await reviewed();
  chmodSync(repo.path("b.js"), 0o755);
  const { mode } = statSync(repo.path("b.js"));
  expect((await fix(["--all"])).code).toBe(0);
  expect([files(), statSync(repo.path("b.js")).mode]).toEqual([FIXED, mode]);
});

it("applies those named by number or fingerprint", async () => {
  const { report, fix, files } = await reviewed();
  await fix(["--only", `2,${report.findings[2].fingerprint.slice(0, 8)}`]);
  expect(files()).toEqual({ ...FIXED, "a.js": "one();\r\nkept();\r\nTwo();\r\n" });
});

it("does not apply a fix twice", async () => {
  const { fix, files } = await reviewed();
  await fix(["--all"]);
  expect([(await fix(["--all"])).code, files()]).toEqual([1, FIXED]);
});

it("takes a report from a file, down to a severity", async () => {
  const { repo, report, fix, files } = await reviewed();
  repo.write({ "report.json": JSON.stringify(report) });
  await fix(["--report", "report.json", "--all", "--min-severity", "medium"], { env: {} });
  expect(files()).toEqual({ ...FILES, "a.js": FIXED["a.js"] });
});

it.each([{ asPatch: false }, { asPatch: true }])(
  "refuses a file that changed since the review, and fixes the others: %o",
  async (how) => {
    const { repo, fix, files } = await reviewed(how);
    const edited = FILES["a.js"].replace("kept", "edited");
    repo.write({ "a.js": edited });
    const { code, stdout } = await fix(["--all"]);
    expect([code, files()]).toEqual([1, { ...FIXED, "a.js": edited }]);
    expect(stdout).toContain("Refused a.js: it changed since the review");
  },
);

it("writes none of a file's fixes when one does not apply", async () => {
  const { report, fix, files } = await reviewed();
  report.findings[0].fix.original = "other();";
  await fix(["--report", "-", "--all"], { input: JSON.stringify(report) });
  expect(files()["a.js"]).toBe(FILES["a.js"]);
});

it.runIf(process.platform !== "win32")("writes nothing outside the repository", async () => {
  const { repo, report, fix } = await reviewed();
  const outside = createRepo(FILES);
  symlinkSync(outside.root, repo.path("link"));
  const paths = [outside.path("b.js"), `../${outside.root.split("/").at(-1)}/b.js`, "link/b.js"];
  report.findings = paths.map((file) => ({ ...report.findings[2], file }));
  const { stdout } = await fix(["--report", "-", "--all"], { input: JSON.stringify(report) });
  expect([stdout.match(/^Refused/gm).length, outside.read("b.js")]).toEqual([3, FILES["b.js"]]);
});

it.each([
  [["--dry-run"], 0, "Would apply 2 fixes to a.js"],
  [[], 2, "no terminal to ask in"],
  [["--only", "1,9"], 2, "no finding 9"],
  [["--report", "a.js"], 2, "not JSON"],
])("writes nothing after %j", async (args, exitCode, message) => {
  const { fix, files } = await reviewed();
  const { code, stdout, stderr } = await fix(args);
  expect([code, stdout + stderr, files()]).toEqual([
    exitCode,
    expect.stringContaining(message),
    FILES,
  ]);
});

it("says so when there has been no review", async () => {
  const { code, stderr } = await codelens(["fix", "--all"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("Run codelens review first")]);
});
