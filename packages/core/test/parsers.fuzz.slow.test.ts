import { parseBaseline, parseReport, parseSettings, pathMatcher, review } from "@codelens/core";
import { formats, markdown } from "@codelens/core/formats";
import { toHtml } from "@codelens/core/html";
import { blocksToMarkdown } from "@codelens/core/questions";
import { printable } from "@codelens/core/report";
import { redactText } from "@codelens/core/secrets";
import { resolvePatterns } from "@codelens/core/settings";
import { parseChange } from "@codelens/git";
import { finding, madeUpSecrets } from "@codelens/testing";
import { fuzz, isInputError } from "@codelens/testing/fuzz";
import { marked } from "marked";
import { expect, it } from "vitest";
// A server for each of these replies would make the run a hundred times as long.
import { withoutThinking } from "../src/model/openai/reply-text.js";
import { extractJson } from "../src/model/reply/json.js";
import { at, result, sarif } from "./analyzer-reports.js";

function added(path, text) {
  const lines = text.split("\n").map((line) => `+${line}\n`);
  const change = parseChange(
    `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,${lines.length} @@\n${lines.join("")}`,
  );
  return { ...change, read: async () => new Map([[path, { text: `${text}\n` }]]) };
}

const CODE = "run(a);\ndone();";
const claiming = (claim) => ({
  name: "scripted",
  generate: async () => ({ findings: [finding({ line: 1, ...claim })], verdicts: [] }),
});

it("reads or refuses damaged settings", async () => {
  const sample = `ignore: ["{a,b}/**", "!*.md"]\nfailOn: high # why\nfocus:\n  - &x speed\n  - *x\ninstructions:\n  - paths: ["src/"]\n    text: |\n      Be brief.\n`;
  await fuzz(
    [sample],
    100,
    async (text) => {
      const { ignore = [] } = await parseSettings(text);
      expect(pathMatcher(ignore)("a/b.md")).toBeTypeOf("boolean");
    },
    isInputError,
  );
  await expect(parseSettings(`a:\n${" -".repeat(20_000)}\nb:`)).rejects.toThrow("too deeply");
});

it("reads or refuses a damaged baseline", async () => {
  const sample = { version: 1, findings: [{ fingerprint: "0123456789abcdef", file: "a" }] };
  await fuzz(
    [JSON.stringify(sample)],
    300,
    async (text) => {
      expect((await parseBaseline(text)).findings).toBeInstanceOf(Array);
    },
    isInputError,
  );
});

it("finds a meaning for any pattern, or none", async () => {
  const samples = ["^(a|b)/.*\\.md$", "C:\\work\\shop\\A, !*.{md, txt}", "~/shop/[a]/@(b|c)"];
  await fuzz(
    samples,
    200,
    async (text) => {
      const written = await parseSettings(`ignore: '${text.replaceAll("'", "''")}'`);
      const files = { list: async () => ["a/b.md", "[a]/c"], rootName: "shop" };
      const { settings } = await resolvePatterns(written, files);
      expect(settings.ignore).toEqual(expect.arrayContaining(written.ignore));
      expect(pathMatcher(settings.ignore)("a/b.md")).toBeTypeOf("boolean");
    },
    isInputError,
  );
});

it("refuses a damaged report, or can write it in every format", async () => {
  const evidence = [{ file: "a.js", line: 2, quote: "done();", note: "`x` @y" }];
  const model = claiming({ file: "a.js", quote: "run(a);", evidence, fix: { replacement: "b;" } });
  const report = await review(added("a.js", CODE), { model, includeDiff: true });
  expect(report.findings).toHaveLength(1);
  await fuzz(
    [JSON.stringify(report)],
    500,
    async (text) => {
      const read = await parseReport(text);
      for (const format of [...Object.values(formats), toHtml]) format(read);
    },
    isInputError,
  );
});

it("reads or refuses a damaged report of an analyzer", async () => {
  const region = { startLine: 1, startColumn: 1, endLine: 1, endColumn: 4 };
  const replacements = [{ deletedRegion: region, insertedContent: { text: "go" } }];
  const full = result({ uri: "a.js", uriBaseId: "ROOT" }, 1, {
    ruleIndex: 0,
    message: { id: "m", arguments: ["[x](1)"] },
    relatedLocations: [at("file:///r/a%2Ejs", { charOffset: 8, charLength: 4 }, { id: 1 })],
    fixes: [{ artifactChanges: [{ artifactLocation: { uri: "a.js" }, replacements }] }],
  });
  const rules = [{ id: "R1", messageStrings: { m: { text: "Bad {0}. See {{it}}." } } }];
  const run = {
    tool: { driver: { name: "lint", rules } },
    originalUriBaseIds: { ROOT: { uri: "file:///r/" } },
  };
  const range = { start: { line: 1, column: 1 }, end: { line: 1, column: 4 } };
  const diagnostic = {
    message: "Bad. Very",
    location: { path: "a.js", range },
    code: { value: "a/b", url: "https://example.com/x" },
    suggestions: [{ range, text: "go" }],
  };
  const samples = [
    sarif([full], run).text,
    JSON.stringify({ source: { name: "lint" }, diagnostics: [diagnostic] }),
    `${JSON.stringify(diagnostic)}\n`.repeat(2),
  ];
  await fuzz(
    samples,
    600,
    async (text) => {
      const report = await review(added("a.js", CODE), { analyzerReports: [{ name: "r", text }] });
      if (samples.includes(text)) expect(report.findings).toHaveLength(1);
      for (const { line, endLine = line } of report.findings) expect(endLine).toBeLessThan(3);
    },
    isInputError,
  );
});

it("reviews any code, with its ignore comments and secrets", async () => {
  const { github, password, privateKey } = madeUpSecrets();
  const samples = [
    `f("a\\"", 'b\\'', "${github}"); /* codelens-ignore: secret, lint/a-b -- why */`,
    `# codelens-ignore(secret)\npassword: str = "${password}"\nurl = "db://u:${password}@h"`,
    `<<<<<<< ours\nkind: Secret\ndata:\n  a: bcdef\n=======\n${privateKey}\n>>>>>>> theirs`,
  ];
  await fuzz(samples, 300, async (text) => {
    expect((await review(added("a.yml", text))).complete).toBe(true);
    expect(redactText(text).split("\n")).toHaveLength(text.split("\n").length);
  });
});

it("tries any fix", async () => {
  const sample = '```js\n  1+|if (a) { go("\\"", /[(]/, `x`); } /* y */ // z\n\t# ...\n```';
  for (const file of ["a.js", "a.py"])
    await fuzz([sample], 150, async (replacement) => {
      const model = claiming({ file, quote: "run(a);", fix: { replacement } });
      const [{ fix, fixRejected }] = (await review(added(file, CODE), { model })).findings;
      expect(fix ?? fixRejected).toBeDefined();
    });
});

it("finds the answer in any text of a model", async () => {
  const sample = '<think>{"a"</think> So:\n```json\n{"findings": [{"t": "a\\"\n}",},], }\n```';
  await fuzz([sample], 1000, (text) => {
    const json = extractJson(withoutThinking(text));
    if (text === sample) expect(JSON.parse(json)).toEqual({ findings: [{ t: 'a"\n}' }] });
  });
});

it("makes any text plain", async () => {
  const sample = "1. `a|b` \\| <b> [x](y) @me #1\n::error::x ##[group] \x1b[2J ``` _a_";
  await fuzz([sample], 500, (text) => {
    const shown = printable(text) + markdown.table([[markdown.prose(text)]]);
    expect(shown).not.toMatch(/[^\P{Cc}\t\n]|##\[|^[ \t]*::error::/mu);
  });
});

it("lets no image out of the code blocks of a model's answer", async () => {
  const IMAGE = "![a](//example.com/a)";
  const samples = [
    `\`\`\`\n\`\`\`\`\n${IMAGE}\n\`\`\``,
    `- a\n  \`\`\`js\n${IMAGE}\n  \`\`\``,
    `~~~\n\`\`\`\n~~~\n${IMAGE}\n\`\`\``,
    `a \`b\nc \` ${IMAGE} \` <img src=x>`,
  ];
  await fuzz(samples, 500, (text) => {
    const shown = blocksToMarkdown([{ markdown: text }]);
    // The viewer itself is slow on a flood.
    if (text.length < 1000) expect(marked.parse(shown)).not.toContain("<img");
  });
});

// Quadratic work on any of these would take many minutes.
it("is quick on floods that once made an expression backtrack", async () => {
  const line = `f(${"\\'".repeat(1e6)}, "${madeUpSecrets().github}") // codelens-ignore`;
  expect((await review(added("a.js", line))).suppressed).toHaveLength(1);
  expect(markdown.table([["\\".repeat(2e6)]]).length).toBeGreaterThan(2e6);
  await expect(parseSettings(`a:${" ".repeat(250_000)}b\nc: *x`)).rejects.toThrow(":2:");
  expect(blocksToMarkdown([{ markdown: "```x\n".repeat(4e5) }])).toContain("```x");
});
