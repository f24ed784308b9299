import { mergeReports, parseReport, review, toJson } from "@codelens/core";
import { toHtml } from "@codelens/core/html";
import { captureChange, parseChange } from "@codelens/git";
import { createRepo, finding, lines, madeUpSecrets, replies } from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { changeOf, reviewClaims, reviewWith, sourceFiles } from "./reviews.js";

const withDiff = async (change, options = {}) =>
  review(await change, { includeDiff: true, ...options });

const bodyOf = (report) => toHtml(report).split("<body>")[1];

/** The page's words, with a bar for each run of tags. */
const textOf = (report) =>
  bodyOf(report)
    .replace(/<\/?mark>/g, "")
    .replace(/(\s*<[^>]*>\s*)+/g, "|");

describe("the diff in a report", () => {
  it("is there only on request, and survives being saved", async () => {
    const change = await changeOf({ "a.js": "one\n2\nthree" }, { "a.js": "one\ntwo\nthree\n" });
    expect((await review(change)).files[0]).not.toHaveProperty("diff");
    const report = await withDiff(change);
    const rows = [" one", "-two", "-three", "+2", "+three", "\\ No newline at end of file"];
    expect(report.files[0].diff).toEqual({ hunks: [{ oldLine: 1, newLine: 1, lines: rows }] });
    expect(await parseReport(toJson(report))).toEqual(report);
  });

  it("holds no secret, be it added, removed, unchanged or repeated", async () => {
    const { github, stripe, google, password, privateKey, keyRows } = madeUpSecrets();
    const before = {
      "a.js": `use("${google}");\nconst password = "${password}";\nuse("${stripe}");\n`,
      "gone.txt": `${privateKey}\n`,
      "middle.txt": `${privateKey}\n`,
    };
    const after = {
      "a.js": `use("${google}");\nuse("${github}");\n`,
      "b.js": `login("${password}");\n`,
      "long.js": `${"a();".repeat(245)} "${github}"\n${lines(9)}`,
      "gone.txt": null,
      "middle.txt": `${privateKey.replace(`${keyRows[6]}\n`, "")}\n`,
    };
    const report = await withDiff(changeOf(after, before));
    expect(report.files.filter((file) => !file.diff)).toEqual([]);
    const output = toJson(report) + textOf(report);
    for (const secret of [github, stripe, google, password, ...keyRows])
      expect(output).not.toContain(secret.slice(0, 12));
  });

  it("has nothing of a file that triage skips", async () => {
    const text = (name) => `${lines(8, name)}private words\n`;
    const repo = createRepo({ "old.env": text("a"), id_rsa: text("b") }).write({
      ".env": text("c"),
      "old.env": null,
      "moved.txt": `${text("a")}more\n`,
      id_rsa: null,
      "notes/plan.txt": text("d"),
      "yarn.lock": text("e"),
    });
    repo.git("add", "--all");
    const report = await withDiff(captureChange(repo.root), { settings: { ignore: ["notes"] } });
    expect(toJson(report) + toHtml(report)).not.toContain("private words");
    expect(textOf(report)).toContain("|Skipped|5|environment or key file, never sent|.env|");
  });

  it("shows a line ending only where it may be the change", async () => {
    const before = { "same.txt": "a\r\nb\r\n", "mixed.txt": "a\n" };
    const report = await withDiff(
      changeOf({ "same.txt": "a\r\nc\r\n", "mixed.txt": "a\r\n" }, before),
    );
    expect(report.files.map(({ diff }) => diff.hunks[0].lines)).toEqual([
      ["-a", "+a\r"],
      [" a", "-b", "+c"],
    ]);
  });

  it("is cut at its limits, and the page says so and still shows the findings", async () => {
    const text = `${"x".repeat(1500)}\n${lines(3100)}const key = "${madeUpSecrets().github}";\n`;
    const report = await withDiff(changeOf({ "big.txt": text }));
    expect(report.files[0].diff).toMatchObject({ omittedLines: 102, shortenedLines: 1 });
    expect(textOf(report)).toMatch(
      /\|line 2999\|line 3099\|.*102 more lines of this diff left out.*1 long line cut short/s,
    );
  });

  it("keeps small files whole when the change is too large for the page", async () => {
    const added = (name, size) =>
      `--- /dev/null\n+++ b/${name}\n@@ -0,0 +1,${size} @@\n${"+a\n".repeat(size)}`;
    const large = Array.from({ length: 50 }, (_, n) => added(`large${n}.txt`, 2500));
    const { files } = await withDiff(parseChange(large.join("") + added("small.txt", 1000)));
    const sizes = files.map(({ diff }) => diff.hunks[0].lines.length);
    expect(sizes).toEqual([...Array(50).fill(1980), 1000]);
  });

  it("is divided among shards, and whole again after a merge", async () => {
    const change = await changeOf(sourceFiles(6, 30_000));
    const shards = await Promise.all(
      [1, 2].map((index) => withDiff(change, { shard: { index, count: 2 } })),
    );
    const carried = shards.map(({ files }) => files.filter((file) => file.diff).length);
    expect(carried[0] + carried[1]).toBe(6);
    expect(toHtml(mergeReports(shards))).toBe(toHtml(await withDiff(change)));
    expect(textOf(shards[0])).toMatch(/^\|Part of a review\.\|This is only shard 1\/2/);
    expect(textOf(mergeReports([shards[0]]))).toMatch(
      /^\|Incomplete review\..*?shard 2\/2 is missing/s,
    );
  });
});

describe("the code of evidence", () => {
  /** What a report quotes for each place, which a finding in `a.js` cites. */
  async function quoted(change, places, options = {}) {
    const evidence = places.map((place) => ({ note: "See", ...place }));
    const words = { title: "Wrong", explanation: "", recommendation: "" };
    const found = { rule: "api-change", severity: "low", file: "a.js", line: 1, ...words };
    const graph = { findings: [{ ...found, evidence }] };
    const report = await withDiff(change, { graph, ...options });
    expect(await parseReport(toJson(report))).toEqual(report);
    return report.findings[0].evidence.map(({ excerpt }) => excerpt);
  }

  it("is there only on request, and not for a private or ignored file", async () => {
    const files = { "b.js": "b\n", ".env": "A=1\n", "notes/c.js": "c\n" };
    const change = await captureChange(createRepo(files).write({ "a.js": "a\n" }).root);
    const places = [...Object.keys(files), "absent.js"].map((file) => ({ file, line: 1 }));
    expect(await quoted(change, places, { settings: { ignore: ["notes"] } })).toEqual([
      { startLine: 1, lines: ["b"] },
      ...Array(3).fill(undefined),
    ]);
    expect(await quoted(change, [places[0]], { includeDiff: false })).toEqual([undefined]);
  });

  it("counts in the old version where it says so, under a renamed file's old name too", async () => {
    const repo = createRepo({ "old.js": lines(40) });
    repo.write({ "a.js": "a\n", "old.js": null, "new.js": lines(40).replace("line 5\n", "") });
    repo.git("add", "--all");
    const places = [5, 30].map((line) => ({ file: "old.js", line, side: "old" }));
    const excerpts = await quoted(captureChange(repo.root), places);
    expect(excerpts.map(({ startLine, lines }) => [startLine, lines[2]])).toEqual([
      [3, "line 5"],
      [28, "line 30"],
    ]);
  });
});

describe("the HTML page", () => {
  const claim = { line: 2, quote: "second();", fix: { replacement: "better();" } };
  const sample = (fields = {}) =>
    reviewClaims("a.js", "first();\nsecond();\nthird();\n", { ...claim, ...fields });

  it("falls back on excerpts where the report has no diff", async () => {
    expect(textOf(await sample())).toMatch(
      /changed lines are not in this report\.\|first\(\);\|second\(\);\|third\(\);\|high\|Wrong result.*Suggested change\|Copy fix\|second\(\);\|better\(\);/s,
    );
  });

  it("offers no copy of a fix that it cannot show as it is", async () => {
    const report = await sample();
    expect(textOf(report)).toContain("|Copy fix|");
    report.findings[0].fix.replacement = "better(\u202e);";
    expect(textOf(report)).not.toContain("|Copy fix|");
  });

  it("shows once the lines that a fix restates", async () => {
    const report = await sample();
    report.findings[0].fix = {
      line: 1,
      endLine: 3,
      original: "a\nb\nc",
      replacement: "a\nx\ny\nc",
    };
    expect(textOf(report)).toContain("|Copy fix|a|b|x|y|c|");
  });

  it("numbers both sides, counts the lines between hunks, and marks the edit in a line", async () => {
    const after = lines(40).replace("line 2\n", "").replace("line 30", "line thirty");
    const body = bodyOf(await withDiff(changeOf({ "a.txt": after }, { "a.txt": lines(40) })));
    expect(body).toContain(">21 unchanged lines<");
    expect(body).toContain('data-old="30"><code>line <mark>30</mark>');
    expect(body).toContain('data-new="29"><code>line <mark>thirty</mark>');
  });

  it("puts findings that are not on the diff's lines in order among its hunks", async () => {
    const after = lines(60).replace("line 30", "edited");
    const report = await withDiff(changeOf({ "a.txt": after }, { "a.txt": lines(60) }));
    const [model] = (await sample()).findings;
    report.findings = [50, 30, 5].map((line) => ({
      ...model,
      file: "a.txt",
      line,
      title: `At ${line}`,
    }));
    const files = textOf(report).slice(textOf(report).indexOf("|Only|"));
    expect(files.match(/At \d+|edited|line 33/g)).toEqual([
      "At 5",
      "edited",
      "At 30",
      "line 33",
      "At 50",
    ]);
    const ids = bodyOf(report).match(/ id="[^"]*"/g);
    expect(new Set(ids).size).toBe(ids.length);
  });

  it("says first that every call failed, and why", async () => {
    const { report } = await reviewWith(changeOf({ "a.js": "a\n" }), replies.badKey);
    expect(textOf(report)).toMatch(/^\|Incomplete review\.\|[^|]*\|[^|]*refused the credentials/);
  });

  it("tells of verdicts, warnings, usage, and findings that were dropped or suppressed", async () => {
    const answer = () =>
      replies.findings(
        finding({ file: "a.js", line: 1, quote: "first()" }),
        finding({ file: "a.js", line: 1, quote: "invented()", title: "Made up" }),
      );
    const { report } = await reviewWith(changeOf({ "a.js": "first();\n" }), answer);
    Object.assign(report.findings[0], { verdict: "uncertain", fixRejected: "it does not parse" });
    report.suppressed = [{ ...report.findings[0], title: "Known", by: "baseline" }];
    report.warnings = ["Mind the gap"];
    for (const words of [
      "|not confirmed|",
      "left out: it does not parse",
      "|Warning:|Mind the gap|",
      "|Dropped findings|1|Made up: ",
      "|Suppressed findings|1|Known (high, a.js:1), by the baseline|",
      "tokens in",
    ])
      expect(textOf(report)).toContain(words);
  });

  it("draws part of a wide reach, says so, and lists it all", async () => {
    const users = Array.from({ length: 20 }, (_, n) => ({
      file: `user${n}.js`,
      line: 1,
      isTest: false,
    }));
    const reach = {
      files: 20,
      tests: 0,
      symbols: [{ name: "first", file: "a.js", line: 1, users }],
    };
    const body = bodyOf({ ...(await sample()), reach });
    expect(/<svg class="wide".*?<\/svg>/s.exec(body)[0].match(/data-ends/g)).toHaveLength(12);
    expect(body).toContain("shows 12 of the 20 uses");
    expect(body).toContain("user19.js");
  });

  it("lets no text of a report become markup, hide, or steer a terminal or a CI runner", async () => {
    const place = { file: "a.js", line: 1 };
    const report = {
      ...(await sample()),
      ...{ complete: false, warnings: ["a"], dropped: [{ title: "a", reason: "a" }] },
      gaps: [{ cause: "model", reason: "a", files: ["a.js"] }],
      reach: {
        files: 1,
        tests: 0,
        symbols: [{ name: "a", ...place, users: [{ ...place, file: "b.js" }] }],
      },
    };
    Object.assign(report.change, { repository: "a", branch: "a" });
    const [single] = report.findings;
    single.evidence = [
      { file: "c.js", line: 1, note: "a", excerpt: { startLine: 1, lines: ["a"] } },
    ];
    const caused = {
      ...single,
      source: "graph",
      cause: { id: "a", title: "a", ...place, side: "new" },
    };
    report.findings.push(caused, caused);
    report.files[0].oldPath = "a";
    report.files[0].diff = { hunks: [{ oldLine: 1, newLine: 1, lines: ["-a", "+b"] }] };
    const bad = `"'><evil></script>\x1b\x9b\0\u202e\u2066\u200b\u{e0041}\n::error::x ##[error]`;
    const spoilt = JSON.parse(JSON.stringify(report), (key, value) =>
      typeof value === "string" && key !== "side" ? value + bad : value,
    );
    const page = toHtml(spoilt);
    for (const piece of [
      "<evil",
      "\"'",
      "::error",
      "##[",
      ..."\x1b\x9b\0\u202e\u2066\u200b\u{e0041}",
    ])
      expect(page.replace(/<script>.*?<\/script>/s, "")).not.toContain(piece);
    expect(page.match(/<\/script/g)).toHaveLength(1);
    expect(page).toContain('<span class="unseen">U+202E</span>');
  });

  it("says so when there is no change", async () => {
    expect(textOf(await withDiff(changeOf({})))).toContain("There is no change to review.");
  });
});
