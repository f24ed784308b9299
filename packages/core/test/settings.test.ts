import { parseSettings } from "@codelens/core";
import { readRuleFiles, settingsJsonSchema } from "@codelens/core/settings";
import { worktreeAttributes } from "@codelens/git/files";
import { createRepo, lines } from "@codelens/testing";
import Ajv from "ajv";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";

const YAML = `version: 1
ignore: ["docs/**"]
focus: security
minSeverity: medium
instructions:
  - paths: api/**
    text: |
      Check the tenant.
      Always.
`;

describe("settings", () => {
  it.each([
    ["as written", YAML],
    ["with CRLF", YAML.replaceAll("\n", "\r\n")],
    ["with CR", YAML.replaceAll("\n", "\r")],
    ["with a BOM", `\uFEFF${YAML}`],
    ["with other letter case in a value", YAML.replace("medium", "Medium")],
    ["with comments, blank lines and an empty key", `---\n# Ours\n\n${YAML}\nallowSecrets:\n`],
  ])("are read %s", async (_, yaml) => {
    expect(await parseSettings(yaml)).toEqual({
      ignore: ["docs/**"],
      focus: ["security"],
      minSeverity: "medium",
      instructions: [{ paths: ["api/**"], text: "Check the tenant.\nAlways." }],
    });
  });

  it.each(["", "# Nothing yet\n"])("may be empty: %j", async (yaml) => {
    expect(await parseSettings(yaml)).toEqual({});
  });

  it.each([
    [
      "focus: a\nmin_severity: low\n",
      ':2: unknown key "min_severity". Did you mean "minSeverity"?',
    ],
    ["\n\nminSeverity: urgent\n", ':3: bad value "urgent" for "minSeverity": use critical, high'],
    [
      "instructions:\n  - paths: a\n    text: b\n    ignore: c\n",
      ':4: unknown key "ignore". It belongs at the top',
    ],
    ["instructions:\n  - paths: a\n", ':2: "text" is missing'],
    ["baseUrl: http://example.com\n", "cannot name a key, an endpoint or a command"],
    ["model: ../x\n", ":1: bad value"],
    ["maxTokens: lots\n", ':1: bad value "lots"'],
    ["version: 2\n", ':1: bad value 2 for "version"'],
    ["ignore:\n  - a\n  - *.md\n", ":3: this is not valid YAML"],
    ["ignore:\n  - !keep.md\n", ":2: this is not valid YAML"],
    ["focus: a\nfocus: b\n", ":2: this is not valid YAML"],
    ["- a\n", "key: value"],
    [`ignore: "${"{a,b}".repeat(9)}"\n`, "100 alternatives"],
    ["ignore:\n  - a\n  - 7\n", ':3: bad value 7 for "ignore"'],
    [`# ${"x".repeat(300_000)}`, "256 KB"],
  ])("are refused with the line and the cause (case %#)", async (yaml, message) => {
    await expect(parseSettings(yaml)).rejects.toMatchObject({
      code: "bad-settings",
      message: expect.stringContaining(message),
    });
  });

  it("have a published JSON Schema that agrees with the parser", async () => {
    const schema = await settingsJsonSchema();
    await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
      "../../../schema/codelens.schema.json",
    );
    const isValid = new Ajv().compile(schema);
    const samples = [parse(YAML), { minSeverity: "urgent" }, { other: 1 }];
    expect(samples.map((sample) => isValid(sample))).toEqual([true, false, false]);
  });
});

describe("rule files", () => {
  const read = (files, paths) => readRuleFiles(worktreeAttributes(createRepo(files).root), paths);

  it("come from the folders above the change, each text once", async () => {
    const files = {
      "AGENTS.md": "Use UTC.\n",
      "GEMINI.md": "Use UTC.\r\n",
      "CLAUDE.md": "@AGENTS.md\n",
      "api/CLAUDE.md": "Check the tenant.\n",
      "web/GEMINI.md": "Use rem.\n",
    };
    expect((await read(files, ["api/v1/a.ts"])).ruleFiles).toEqual([
      { path: "AGENTS.md", text: "Use UTC." },
      { path: "api/CLAUDE.md", text: "Check the tenant." },
    ]);
  });

  it("are cut with a warning when long", async () => {
    const { ruleFiles, warnings } = await read({ "AGENTS.md": lines(5000) }, ["a.ts"]);
    expect(ruleFiles[0].text.length).toBeLessThanOrEqual(12_000);
    expect(warnings).toEqual([expect.stringContaining("AGENTS.md is long")]);
  });
});
