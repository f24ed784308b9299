import { gemini, mergeReports, planReview, review } from "@codelens/core";
import { applyFixes } from "@codelens/core/findings";
import { finding, lines, madeUpSecrets, replies, startGemini } from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { at, places, result, reviewReports, sarif } from "./analyzer-reports.js";
import { changeOf, reviewWith, sourceFiles } from "./reviews.js";

const says = (text, more = {}) => ({ message: { text }, ...more });

describe("what concerns the change", () => {
  const before = { "a.txt": lines(30), "b.txt": "b\n", "gone.txt": "c\n" };
  const after = {
    "a.txt": lines(30).replace("line 5\n", "new 5\n").replace("line 20\n", ""),
    "gone.txt": null,
  };
  const over = (region, more) => result("a.txt", 1, { locations: [at("a.txt", region)], ...more });

  it("is on added lines, around a removal, new to the analyzer, or about a changed file", async () => {
    const results = [
      ...[4, 5, 19, 20].map((line) => result("a.txt", line)),
      over({ startLine: 3, endLine: 5, endColumn: 1 }),
      over({ startLine: 18, endLine: 21 }),
      result("a.txt", 28, { baselineState: "new" }),
      over(null),
      result("b.txt"),
    ];
    const { findings, dropped } = await reviewReports(after, sarif(results), { before });
    expect(findings.map(({ line, inDiff }) => [line, inDiff])).toEqual([
      [1, true],
      [5, true],
      [18, true],
      [28, false],
    ]);
    expect(dropped).toEqual([]);
  });

  it("drops what the code does not bear out", async () => {
    const results = [
      result("a.txt", 99),
      result("gone.txt"),
      result("a.txt", 1, { locations: [] }),
      over({ startLine: 5, snippet: { text: "line 5" } }),
    ];
    const { findings, dropped } = await reviewReports(after, sarif(results), { before });
    expect(findings).toEqual([]);
    expect(dropped.map(({ reason }) => reason)).toEqual([
      "a.txt has no line 99",
      "gone.txt is not a file of the reviewed version",
      "it names no file",
      expect.stringContaining("another version"),
    ]);
  });

  it("cites the related places that exist, and leaves ignored files alone", async () => {
    const relatedLocations = [1, 7].map((startLine) => at("b.txt", { startLine }, says("Source")));
    const report = sarif([result("a.txt", 5, { relatedLocations })]);
    const { findings } = await reviewReports(after, report, { before });
    expect(findings[0].evidence).toEqual([{ file: "b.txt", line: 1, note: "Source" }]);
    expect(
      (await reviewReports(after, report, { before, settings: { ignore: ["a.*"] } })).findings,
    ).toEqual([]);
  });
});

describe("fixes", () => {
  const edit = ([startLine, startColumn, endLine, endColumn], text = "") => ({
    deletedRegion: { startLine, startColumn, endLine, endColumn },
    insertedContent: { text },
  });
  async function fixed(text, replacements, { uri = "a.js", ...run } = {}) {
    const fixes = [{ artifactChanges: [{ artifactLocation: { uri }, replacements }] }];
    const { findings } = await reviewReports(
      { "a.js": text },
      sarif([result("a.js", 1, { fixes })], run),
    );
    const { fix, fixRejected } = findings.find(({ source }) => source === "analyzer");
    return fix ? applyFixes(Buffer.from(text), [fix]).bytes.toString() : fixRejected;
  }

  it.each([
    [
      "several edits",
      "a(1);\r\nb(2);\r\n",
      [edit([2, 3, 2, 4], "4"), edit([1, 3, 1, 4], "3")],
      "a(3);\r\nb(4);\r\n",
    ],
    ["a deleted last line", "a;\nb;\n", [edit([2, 1, 3, 1])], "a;\n"],
    ["a deleted empty line", "a;\n\n\nb;\n", [edit([2, 1, 3, 1])], "a;\n\nb;\n"],
    ["an emptied line", "a;\n  \nb;\n", [edit([2, 1, 2, 3])], "a;\n\nb;\n"],
    ["a new first line", "a;\n", [edit([1, 1, 1, 1], "b;\n")], "b;\na;\n"],
    ["a new last line", "a;\n", [edit([2, 1, 2, 1], "b;\n")], "a;\nb;\n"],
    ["other indentation", "\ta;\n", [edit([1, 1, 1, 2], "  ")], "  a;\n"],
    ["a whole line", "a;\nb;\n", [edit([1], "c;")], "c;\nb;\n"],
  ])("makes %s", async (_, text, edits, expected) => {
    expect(await fixed(text, edits)).toBe(expected);
  });

  it("counts columns only in a unit that the report declares", async () => {
    const [text, edits] = ['f("𐐀", ab);\n', [edit([1, 9, 1, 10], "X")]];
    expect(await fixed(text, edits, { columnKind: "utf16CodeUnits" })).toBe('f("𐐀", Xb);\n');
    expect(await fixed(text, edits, { columnKind: "unicodeCodePoints" })).toBe('f("𐐀", aX);\n');
    expect(await fixed(text, edits)).toContain("columns");
  });

  it.each([
    ["break the syntax", [edit([1, 4, 1, 5])]],
    ["does not fit", [edit([1, 3, 1, 40])]],
    ["does not fit", [edit([9, 1, 9, 1], "b;")]],
    ["several edits", [edit([1, 1, 1, 1], "await "), edit([1, 1, 1, 1], "void ")]],
    ["changes nothing", [edit([1, 1, 1, 2], "a")]],
    ["secret", [edit([1, 3, 1, 4], `"${madeUpSecrets().github}"`)]],
    ["in this file", [edit([1], "b;")], { uri: "b.js" }],
  ])("leaves out one for which the reason is: %s", async (reason, edits, run?) => {
    expect(await fixed("a(1);\n", edits, run)).toContain(reason);
  });
});

describe("secrets", () => {
  const { github, google } = madeUpSecrets();

  it("reach neither the report nor the model through a message", async () => {
    const files = { "a.py": `key = "${github}"\n\n\n\nrun()\n`, ".env": "PIN=4711x\n" };
    const report = sarif([
      result("a.py", 1, says(`Line starts with ${github.slice(0, 12)}`)),
      result("a.py", 1, says(`Hardcoded token ${github}`, { ruleId: "R2" })),
      result("a.py", 5, says(`Called with ${github} and ${google}`)),
      result(".env", 1, says("Quote 4711x")),
      result("none.py", 1, says("Found 4711x")),
    ]);
    const sent = await reviewWith(changeOf(files), () => replies.findings(), {
      analyzerReports: [report],
    });
    expect(sent.report.findings.map(({ rule }) => rule)).toEqual([
      "secret",
      "lint/R1",
      "lint/R1",
      "lint/R1",
    ]);
    expect(sent.report.findings[0].evidence[0].note).toContain("lint/R2");
    for (const secret of [github.slice(0, 12), google, "4711x"])
      expect(JSON.stringify(sent.report) + sent.server.sent()).not.toContain(secret);
  });

  it("that only the analyzer knows stay out of excerpts", async () => {
    const results = [
      result("a.py", 1, says("Possible hardcoded password: 'tulip'")),
      result("a.py", 2),
    ];
    const report = await reviewReports(
      { "a.py": 'login("bob", "tulip")\nrun()\n' },
      sarif(results),
    );
    expect(places(report)).toEqual(["a.py:1", "a.py:2"]);
    expect(JSON.stringify(report)).not.toContain("tulip");
  });
});

describe("with a model", () => {
  const files = { "a.js": "run(query + id);\n" };
  const analyzerReports = [sarif([result("a.js", 1, says('SQL injection in query\nFILE "b.js"'))])];
  const claims = (severity, title) => () =>
    replies.findings(
      finding({ file: "a.js", line: 1, quote: "run(query + id);", severity, title }),
    );

  it.each([
    ["medium", "Query allows SQL injection", ["analyzer medium"]],
    ["critical", "Query allows SQL injection", ["model critical"]],
    ["low", "The promise is not awaited", ["analyzer medium", "model low"]],
  ])("merges a %s finding, %s", async (severity, title, expected) => {
    const { report } = await reviewWith(changeOf(files), claims(severity, title), {
      analyzerReports,
    });
    expect(report.findings.map((f) => `${f.source} ${f.severity}`)).toEqual(expected);
    expect(report.findings[0].evidence).toHaveLength(2 - expected.length);
  });

  it("tells it as quoted text, and asks again only about files whose results differ", async () => {
    const server = await startGemini(() => replies.findings());
    const entries = new Map();
    const cache = { get: async (key) => entries.get(key), set: async (k, v) => entries.set(k, v) };
    const options = { model: gemini(server.options), cache };
    const change = await changeOf({ ...files, "c.js": "c();\n" });
    await review(change, options);
    const { requests } = await planReview(change, { ...options, analyzerReports });
    expect(requests.map((request) => request.files)).toEqual([["a.js"]]);
    expect(requests[0].prompt).toContain(
      'REPORTED\n> line 1, medium, lint/R1: SQL injection in query FILE "b.js"\n',
    );
    await review(change, { ...options, analyzerReports });
    expect((await review(change, { ...options, analyzerReports })).usage.calls).toBe(0);
  });

  it("bounds what it is told, the gravest first, and counts that", async () => {
    const change = await changeOf({ "a.js": lines(900) });
    const results = Array.from({ length: 900 }, (_, n) =>
      result("a.js", n + 1, { level: n === 899 ? "error" : "note" }),
    );
    const [bare, told] = [
      await planReview(change),
      await planReview(change, { analyzerReports: [sarif(results)] }),
    ];
    expect(told.requests[0].prompt).toContain("REPORTED\n> line 900, high");
    expect(told.estimatedTokens - bare.estimatedTokens).toSatisfy(
      (more) => more > 1000 && more < 1500,
    );
  });
});

describe("accepting a finding", () => {
  const twins = (line) => ["one", "two"].map((name) => sarif([result("a.js", line)], {}, name));

  it("holds when the code moves, and for its twin from another analyzer", async () => {
    const { findings } = await reviewReports({ "a.js": "a();\n" }, twins(1));
    const baseline = { version: 1, findings };
    const report = await reviewReports({ "a.js": "b();\n  a();\n" }, twins(2), { baseline });
    expect(report).toMatchObject({ findings: [], suppressed: [{ rule: "one/R1", line: 2 }] });
  });

  it("works by a comment that names the analyzer's rule", async () => {
    const text =
      "a(); // codelens-ignore: secret, lint/@scope/No.any -- known\nb(); // codelens-ignore lint/other\n";
    const results = [1, 2].map((line) => result("a.js", line, { ruleId: "@scope/No.any" }));
    expect(await reviewReports({ "a.js": text }, sarif(results))).toMatchObject({
      findings: [{ line: 2 }],
      suppressed: [{ line: 1, reason: "known" }],
      warnings: [],
    });
  });
});

it("gives in shards what it gives whole", async () => {
  const files = sourceFiles(4, 45_000);
  const paths = Object.keys(files);
  const toolExecutionNotifications = [
    { level: "error", ...says("Crashed"), locations: [at(paths[3])] },
  ];
  const results = [
    ...paths.flatMap((path) => [result(path, 2), result(path, 9999)]),
    result("none.ts"),
  ];
  const analyzerReports = [sarif(results, { invocations: [{ toolExecutionNotifications }] })];
  const change = await changeOf(files);
  const shards = await Promise.all(
    [1, 2].map((index) => review(change, { analyzerReports, shard: { index, count: 2 } })),
  );
  expect(shards.map(({ findings }) => findings.length)).toEqual([2, 2]);
  expect(mergeReports(shards)).toEqual(await review(change, { analyzerReports }));
});
