import { symlinkSync } from "node:fs";
import { createRepo, madeUpSecrets, replies } from "@codelens/testing";
import { expect, it } from "vitest";
import { AFTER, setUp } from "./workspace.js";

const filePath = "src/sum.js";

it("loads a file for the five file tools, without its secrets", async () => {
  const { call, client, repo, gemini } = await setUp();
  expect((await call("refactor_code")).error.code).toBe("E_NO_FILE");
  const text = `${AFTER}use("${madeUpSecrets().github}");\n`;
  repo.write({ [filePath]: text });
  const facts = { filePath: repo.path(filePath), language: "JavaScript" };
  expect((await call("load_file", { filePath })).result).toMatchObject({
    ...facts,
    lineCount: 4,
    sizeChars: text.length,
  });
  for (const name of ["refactor_code", "detect_code_smells", "generate_documentation"]) {
    expect((await call(name)).result).toMatchObject(facts);
  }
  for (const name of ["ask_about_code", "verify_logic"]) {
    expect((await call(name, { question: "Why?", language: "JSX" })).result).toMatchObject({
      ...facts,
      language: "JSX",
    });
  }
  expect(
    gemini.requests.filter(({ prompt }) => prompt.includes('4|use("[REDACTED]");')),
  ).toHaveLength(5);
  const [{ text: shown }] = (await client.readResource({ uri: "internal://file/current" }))
    .contents;
  expect(shown.replace(/^#.*\n#.*\n\n/, "")).toBe(`${AFTER}use("[REDACTED]");\n`);
});

it.runIf(process.platform !== "win32")("refuses what it must not read", async () => {
  const { call, repo, gemini } = await setUp({ env: { MAX_FILE_CHARS: "100" } });
  const outside = createRepo({ "a.js": "outside\n" });
  repo.write({
    ".env.local": "A=1",
    "node_modules/a.js": "a",
    "big.js": "x".repeat(101),
    "a.bin": "\0",
  });
  symlinkSync(outside.path("a.js"), repo.path("out.js"));
  symlinkSync(outside.root, repo.path("out"));
  symlinkSync(".env.local", repo.path("env.js"));
  const refusals = {
    [outside.path("a.js")]: "outside the root",
    "../a.js": "outside the root",
    "out.js": "outside the root",
    "out/a.js": "outside the root",
    ".env.local": "never sent",
    "env.js": "never sent",
    ".git/config": ".git",
    "node_modules/a.js": "node_modules",
    src: "not a regular file",
    "absent.js": "no such file",
    "a.bin": "binary",
    "big.js": "101 characters",
  };
  for (const [path, why] of Object.entries(refusals)) {
    for (const name of ["load_file", "detect_code_smells"]) {
      expect((await call(name, { filePath: path })).error?.message).toContain(why);
    }
  }
  expect(gemini.requests).toEqual([]);
});

it("warns when the current file is stale, and lets it expire", async () => {
  const { call } = await setUp({ env: { FILE_STALE_WARNING_MS: "0", FILE_CACHE_TTL_MS: "1000" } });
  const [, { text }] = await Promise.all([
    call("load_file", { filePath }),
    call("detect_code_smells"),
  ]);
  expect(text).toContain("may be stale");
  await expect.poll(async () => (await call("detect_code_smells")).error?.code).toBe("E_NO_FILE");
});

it("checks each item's line, drops what is not there, and counts what is left", async () => {
  const item = (target, quote, more) => ({
    target,
    quote,
    line: 70,
    explanation: "e",
    suggestion: "s",
    currentIssue: "c",
    ...more,
  });
  const smell = (target, quote, severity) =>
    item(target, quote, { type: "magic_number", severity });
  const idea = (priority, category) => item("sum", "", { priority, category });
  const { call } = await setUp({
    fields: {
      smells: [
        smell("the result", "return a - b;", "error"),
        smell("Math.sum(a, b)", "sum(x)", "info"),
        smell("the ghost function", "ghost();", "error"),
      ],
      suggestions: [idea("low", "naming"), idea("high", "grouping")],
    },
  });
  expect((await call("detect_code_smells", { filePath })).result).toMatchObject({
    smells: [{ line: 2 }, { line: 1 }],
    dropped: [{ title: "the ghost function" }],
    ...{ errorCount: 1, warningCount: 0, infoCount: 1 },
  });
  expect((await call("refactor_code", { filePath, maxSuggestions: 1 })).result).toMatchObject({
    suggestions: [{ priority: "high" }],
    ...{ namingIssuesCount: 0, groupingIssuesCount: 1 },
  });
});

const run = (outcome) => [
  { executableCode: { language: "PYTHON", code: "assert True" } },
  { codeExecutionResult: { outcome } },
];

it.each([
  ["a.js", run("OUTCOME_OK"), true, /^What ran was a Python translation of the JavaScript/],
  ["a.py", run("OUTCOME_OK"), true, /^It holds/],
  ["a.py", [...run("OUTCOME_FAILED"), ...run("OUTCOME_OK")], false, /^It holds/],
  ["a.js", [], false, /^No code ran/],
])("verifies %s only by runs that all passed (case %#)", async (name, parts, verified, answer) => {
  const { call, repo, gemini } = await setUp({
    answer: () => replies.parts([...parts, { text: "It holds." }]),
  });
  const { result } = await call("verify_logic", {
    filePath: repo.write({ [name]: "a\n" }).path(name),
    question: "Does it?",
  });
  expect(result).toMatchObject({ verified, answer: expect.stringMatching(answer) });
  expect([result.codeBlocks.length, result.executionResults.length]).toEqual([
    parts.length / 2,
    parts.length / 2,
  ]);
  expect(gemini.requests[0].body.tools).toEqual([{ codeExecution: {} }]);
});

it("lets no answer make a viewer fetch an image, and leaves its code alone", async () => {
  const code = "`a<b>`\n\n```html\n<img src=x>\n```";
  const { call } = await setUp({
    fields: { answer: `![a](https://example.com/a) <img src=x> ${code}` },
  });
  const { text } = await call("ask_about_code", { filePath, question: "Why?" });
  expect(text).toContain(`\\![a](https://example.com/a) \\<img src=x> ${code}`);
});
