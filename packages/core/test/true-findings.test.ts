import { gemini, parseBaseline, review } from "@codelens/core";
import { formats } from "@codelens/core/formats";
import { toHtml } from "@codelens/core/html";
import { filesIn, finding, lines, replies, startGemini } from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { changeOf, reviewClaims, reviewWith } from "./reviews.js";

const GUARD = "    if not user.admin:\n        raise Forbidden()\n";
const guarded = (name, guard = GUARD) => `def ${name}(user):\n${guard}    ${name}_all()\n`;
const claimAbout = async (change, claim) =>
  reviewWith(change, () => replies.findings(finding({ file: "a.py", ...claim })));

describe("a finding that quotes removed code", () => {
  const before = { "a.py": guarded("wipe") };

  it.each([
    ["as it stood", GUARD, 2],
    ["with the gutter", "-|    if not user.admin:\n-|        raise Forbidden()", 0],
    ["as a diff", "-    if not user.admin:\n-        raise Forbidden()", 40],
    ["with the line above", `def wipe(user):\n${GUARD}`, 1],
  ])("stands at the removal, quoted %s", async (_, quote, line) => {
    const change = changeOf({ "a.py": guarded("wipe", "") }, before);
    const { report, server } = await claimAbout(change, { quote, line, fix: { replacement: "x" } });
    expect(report.findings).toMatchObject([
      { line: 2, inDiff: true, removed: GUARD.trimEnd().split("\n"), verdict: "confirmed" },
    ]);
    expect(report.findings[0].fix).toBeUndefined();
    expect(server.challenges[0].prompt).toContain(">     -|    if not user.admin:");
    expect(formats.markdown(report)).toContain("```diff\n-    if not user.admin:");
    expect(toHtml(report)).toContain("raise Forbidden()");
  });

  it("is not moved to a copy of that code which stays", async () => {
    const rest = `${lines(20, "#")}${guarded("drop")}`;
    const change = changeOf(
      { "a.py": guarded("wipe", "") + rest },
      { "a.py": before["a.py"] + rest },
    );
    const { report } = await claimAbout(change, { quote: GUARD, line: 2 });
    expect(report.findings).toMatchObject([{ line: 2, inDiff: true }]);
  });

  it.each([
    ["loses its end", "def wipe(user):\n", 1],
    ["is emptied", "", 1],
    ["is deleted", null, 1],
  ])("stays in a file that %s", async (_, after, line) => {
    const { report } = await claimAbout(changeOf({ "a.py": after }, before), {
      quote: GUARD,
      line: 9,
    });
    expect(report).toMatchObject({ findings: [{ file: "a.py", line }], dropped: [] });
  });

  it("is told apart from another removal in the file", async () => {
    const claims = [GUARD, "    wipe_all()"].map((quote, index) =>
      finding({ file: "a.py", line: 1, quote, title: ["Guard gone", "Nothing is wiped"][index] }),
    );
    const { report } = await reviewWith(changeOf({ "a.py": null }, before), () =>
      replies.findings(...claims),
    );
    expect(new Set(report.findings.map(({ fingerprint }) => fingerprint)).size).toBe(2);
  });
});

describe("a misspelt path", () => {
  const claim = { line: 1, quote: "return items[size];" };

  it.each([
    "./src/last-item.js",
    "/src/last-item.js",
    "src\\last-item.js",
    "last-item.js",
    "`src/last-item.js`",
    "src/last-item.js:1:4",
    "src/last-item.js#L1-L2",
    "SRC/Last_Item.js",
    "src/last-item.ts",
    "src/lats-item.js",
    "src/lib/last-items.js",
    "C:\\shop\\src\\last-item.js",
  ])("is mended: %s", async (file) => {
    const report = await reviewClaims("src/last-item.js", `${claim.quote}\n`, { ...claim, file });
    expect(report.findings).toMatchObject([{ file: "src/last-item.js" }]);
  });

  it("goes by the quote where it fits two files, and by a rename", async () => {
    const change = changeOf(
      {
        "a/index.js": "one();\n",
        "b/index.js": "two();\n",
        "old.js": null,
        "new.js": `${lines(9)}three();\n`,
      },
      { "old.js": lines(9) },
    );
    const { report } = await reviewWith(change, () =>
      replies.findings(
        finding({ file: "index.js", line: 1, quote: "two();" }),
        finding({ file: "old.js", line: 10, quote: "three();" }),
        finding({ file: "c/other.js", line: 1, quote: "one();" }),
      ),
    );
    expect(report.findings.map(({ file }) => file)).toEqual(["b/index.js", "new.js"]);
    expect(report.dropped).toHaveLength(1);
  });
});

describe("a malformed finding", () => {
  const valid = finding({ file: "a.js", line: 1, quote: "one();", title: "Valid" });
  const mended = finding({ file: "a.js", line: 2, quote: "two();", title: "Other" });
  const malformed = { ...mended, severity: "dreadful" };
  const outcomeOf = async (...answers) => {
    const { report } = await reviewWith(changeOf({ "a.js": "one();\ntwo();\n" }), () =>
      answers.shift(),
    );
    const titles = (list) => list.map(({ title }) => title);
    return [titles(report.findings), titles(report.dropped), report.complete];
  };

  it.each([
    ["mends it", replies.findings(valid, mended), [["Valid", "Other"], [], true]],
    ["gives it alone", replies.findings(mended), [["Valid", "Other"], [], true]],
    ["repeats it", replies.findings(valid, malformed), [["Valid"], ["Other"], true]],
    ["is empty", replies.findings(), [["Valid"], ["Other"], true]],
    ["is no JSON", replies.text("Sorry."), [["Valid"], ["Other"], true]],
    ["fails", replies.overloaded(), [["Valid"], ["Other"], true]],
  ])("costs only itself when the repair %s", async (_, repair, outcome) => {
    expect(await outcomeOf(replies.findings(valid, malformed), repair)).toEqual(outcome);
  });

  it("does not pass for a clean review when it is the only one", async () => {
    const reply = replies.findings(malformed);
    expect(await outcomeOf(reply, reply)).toEqual([[], [], false]);
  });

  it("needs no repair for a faulty fix or piece of evidence", async () => {
    const faulty = { ...valid, fix: "three();", evidence: [{ file: "a.js" }, 7] };
    expect(await outcomeOf(replies.findings(faulty))).toEqual([["Valid"], [], true]);
  });

  it("is not the only fault whose repair could erase a valid one", async () => {
    const first = replies.json({ changes: "All fine.", findings: [valid] });
    expect(await outcomeOf(first, replies.findings())).toEqual([["Valid"], [], true]);
  });

  it.each([
    ["a bare list", JSON.stringify([valid]), [["Valid"], [], true]],
    ["JSON with a stray comma", `{"findings": [${JSON.stringify(valid)},]}`, [["Valid"], [], true]],
    ["past reading", '{"findings": [{"title": \\}}} :: {', [[], ["A finding with no title"], true]],
  ])("is not erased in silence where the reply is %s", async (_, text, outcome) => {
    expect(await outcomeOf(replies.text(text), replies.findings())).toEqual(outcome);
  });

  it("is still counted when the reply comes from the cache", async () => {
    const entries = new Map();
    const cache = { get: async (key) => entries.get(key), set: async (k, v) => entries.set(k, v) };
    const server = await startGemini(() => replies.findings(valid, null));
    const change = await changeOf({ "a.js": "one();\n" });
    const run = () => review(change, { model: gemini(server.options), cache });
    const [first, second] = [await run(), await run()];
    expect([second.usage.calls, second.dropped, second.dropped.length]).toEqual([
      0,
      first.dropped,
      1,
    ]);
    expect(server.requests.flatMap(filesIn)).toContain("a.js");
  });
});

describe("a baseline", () => {
  const claim = { file: "a.js", line: 1, quote: "pay();" };
  const isHidden = async (entry, now) => {
    const [{ fingerprint }] = (await reviewClaims("a.js", "pay();\n", claim)).findings;
    const text = JSON.stringify({ version: 1, findings: [{ fingerprint, ...entry }] });
    const { report } = await reviewWith(
      changeOf({ "a.js": "pay();\n" }),
      () => replies.findings(finding({ ...claim, ...now })),
      { baseline: await parseBaseline(text) },
    );
    return report.suppressed.length === 1 && report.findings.length === 0;
  };
  const title = "The sum may overflow";

  it.each([
    [{ severity: "medium", title }, { severity: "low" }, true],
    [{ severity: "Medium", title }, { severity: "medium" }, true],
    [{ severity: "medium", title }, { severity: "high", title }, false],
    [{ title }, { severity: "high" }, true],
    [{ title }, { severity: "critical", title: "Sum may overflow" }, true],
    [{ title }, { severity: "critical", title: "Every refund is paid twice" }, false],
    [{}, { severity: "critical" }, true],
  ])("with the entry %j hides %j: %s", async (entry, now, expected) => {
    expect(await isHidden(entry, now)).toBe(expected);
  });
});
