import { applyFixes } from "@codelens/core/findings";
import { madeUpSecrets } from "@codelens/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { reviewClaims } from "./reviews.js";

const SPACES = "function f(a) {\n  if (a) {\n    run(a);\n  }\n  done();\n}\n";
const TABS = SPACES.replaceAll("  ", "\t");

async function tried(text, quote, replacement, file = "a.js") {
  return (await reviewClaims(file, text, { line: 3, quote, fix: { replacement } })).findings[0];
}

describe("a proposed fix", () => {
  it("is given in whole lines", async () => {
    expect((await tried(SPACES, "    run(a);", "    await run(a);\n")).fix).toEqual({
      line: 3,
      endLine: 3,
      original: "    run(a);",
      replacement: "    await run(a);",
    });
  });

  it.each([
    ["lost its indentation", SPACES, "go(a);", "    go(a);"],
    ["lost it on every line", SPACES, "if (b) {\n  go(a);\n}", "    if (b) {\n      go(a);\n    }"],
    ["repeats the line above", SPACES, "  if (a) {\n    go(a);", "    go(a);"],
    ["repeats the lines below", SPACES, "    go(a);\n  }\n  done();", "    go(a);"],
    ["is in a code fence", SPACES, "```js\n    go(a);\n```", "    go(a);"],
    [
      "has spaces in a tab file",
      TABS,
      "    if (b) {\n      go(a);\n    }",
      "\t\tif (b) {\n\t\t\tgo(a);\n\t\t}",
    ],
    ["has tabs in a space file", SPACES, "\t\tgo(a);", "    go(a);"],
    ["deletes the line", SPACES, "", ""],
    ["has brackets in a string", SPACES, '    go("(", /[(]/); // :)', '    go("(", /[(]/); // :)'],
  ])("is right after it %s", async (_, text, proposed, replacement) => {
    expect((await tried(text, "run(a);", proposed)).fix?.replacement).toBe(replacement);
  });

  it.each([
    ["break the syntax", "run(a);", "if (b) {\n  run(a);"],
    ["break the syntax", "run(a);", 'run("a);'],
    ["changes nothing", "run(a);", "run(a);"],
    ["whole lines", "function f", "function g"],
    ["leaves code out", "run(a);", "go();\n// ... existing code"],
    ["secret", "run(a);", `run("${madeUpSecrets().github}");`],
  ])("leaves only the prose when it would %s", async (why, quote, replacement) => {
    const finding = await tried(SPACES, quote, replacement);
    expect([finding.fix, finding.fixRejected]).toEqual([undefined, expect.stringContaining(why)]);
  });

  it.each([
    ["a.sh", "if a; then\n  rm a\nfi\n", "  rm a", "  if b; then\n    rm a\n  fi"],
    ["a.py", "def f():\n  y = g()\n  return None\n", "  y = g()", "  if g():\n    return None"],
    [
      "Makefile",
      "ifeq (a,b)\n  A=1\n  B=1\nendif\nall: a\n\trun\n",
      "all: a\n\trun",
      "all: b\n\trun",
    ],
    ["a.md", "```sh\nold\n```\n", "```sh\nold\n```", "```sh\nnew\n```"],
  ])("that is right for %s is left alone", async (file, text, quote, replacement) => {
    expect((await tried(text, quote, replacement, file)).fix?.replacement).toBe(replacement);
  });

  it.each([
    ["if x:", "if y", undefined],
    ["a()", "", undefined],
    ["a()\n  else:", "c()\n  elif y:", "    c()\n  elif y:"],
  ])("must keep Python's blocks whole: %j to %j", async (quote, proposed, replacement) => {
    const text = "def f():\n  if x:\n    a()\n  else:\n    b()\n";
    expect((await tried(text, quote, proposed, "a.py")).fix?.replacement).toBe(replacement);
  });

  it("must leave JSON valid", async () => {
    const json = '{\n  "a": 1,\n  "b": 2\n}\n';
    expect((await tried(json, '"b": 2', '"b": 3,', "a.json")).fix).toBeUndefined();
  });

  it("never writes the redaction mark over a secret", async () => {
    const text = `a\nb\nuse("${madeUpSecrets().github}", 1);\n`;
    const claim = { line: 3, quote: 'use("[REDACTED]", 1);', fix: { replacement: "use(key, 2);" } };
    const { findings } = await reviewClaims("a.js", text, claim);
    expect(findings.map((finding) => finding.fix)).toEqual([undefined, undefined]);
  });
});

describe("applying fixes", () => {
  const fix = { line: 1, endLine: 1, original: "one", replacement: "1\né" };
  const apply = (text, fixes) => {
    const result = applyFixes(Buffer.from(text), fixes);
    return result.refused ?? Buffer.from(result.bytes).toString();
  };

  it.each([
    ["one\r\ntwo\r\n", "1\r\né\r\ntwo\r\n"],
    ["\uFEFFone\ntwo", "\uFEFF1\né\ntwo"],
    ["one", "1\né"],
    ["uno\n", "it changed since the review"],
    ["", "it changed since the review"],
  ])("to %j gives %j", (before, after) => {
    expect(apply(before, [fix])).toBe(after);
  });

  it("refuses two that overlap", () => {
    expect(apply("one\n", [fix, fix])).toContain("same lines");
  });

  it("leaves every other byte as it was", () => {
    const otherLines = fc.uint8Array().map((bytes) => Buffer.concat([bytes, Buffer.from("\n")]));
    const property = fc.property(otherLines, otherLines, (above, below) => {
      const line = above.filter((byte) => byte === 10).length + 1;
      const around = (text) => Buffer.concat([above, Buffer.from(text), below]);
      const ascii = { ...fix, line, endLine: line, replacement: "1\ne" };
      expect(applyFixes(around("one\n"), [ascii])).toEqual({ bytes: around("1\ne\n") });
    });
    fc.assert(property, { seed: 1 });
  });
});
