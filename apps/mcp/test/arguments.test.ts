import { finding } from "@codelens/testing";
import { startMcp } from "@codelens/testing/mcp";
import { expect, it } from "vitest";
import { setUp } from "./workspace.js";

it("takes an empty value for any optional input of any tool as left out", async () => {
  const { call, tools } = await startMcp();
  for (const { name, inputSchema } of tools) {
    const { properties, required = [] } = inputSchema;
    const optional = Object.keys(properties).filter((key) => !required.includes(key));
    // An unknown or a missing input stops the call before it does any work.
    const stop = inputSchema.additionalProperties === false ? { unknown: 1 } : {};
    if (required.length === 0 && !stop.unknown) continue;
    const { text } = await call(name, stop);
    for (const key of required) expect(text).toContain(`${key}: required`);
    for (const empty of [null, "", false, []]) {
      const filled = optional.map((key) => [key, empty]);
      const nulls = required.map((key) => [key, null]);
      const args = { ...Object.fromEntries([...filled, ...nulls]), ...stop };
      expect([name, empty, (await call(name, args)).text]).toEqual([name, empty, text]);
    }
  }
});

it("takes values as text, lone items for lists and choices in any case", async () => {
  const { call, repo, gemini, diff } = await setUp();
  repo.write({ "[404]": "a\n", "b.js": "b\n" });
  const paths = async (args) =>
    (await call("review_changes", { noModel: "True", ...args })).json.files.map(({ path }) => path);
  expect(await paths({ paths: "src", staged: "false", minSeverity: " HIGH" })).toEqual([
    "src/sum.js",
  ]);
  expect(await paths({ paths: '["b.js", ""]' })).toEqual(["b.js"]);
  expect(await paths({ paths: "[404]" })).toEqual(["[404]"]);
  expect(gemini.requests).toEqual([]);

  const args = { diff, repository: 42, maxFindings: "3", focusAreas: "races" };
  expect((await call("review_diff", args)).json.ok).toBe(true);
  expect(gemini.requests[0].prompt).toMatch(/> races[\s\S]*42/);
  const search = { query: "a", responseStyle: "Code Focused" };
  expect((await call("web_search", search)).json.ok).toBe(true);
  const targets = JSON.stringify({ path: "src/sum.js", handle: null, budget: "99999999" });
  expect((await call("cl_expand", { targets })).text).toContain("a - b");
});

it("reads an agent's answers however they are nested, and takes no missing list for a clean one", async () => {
  const { call } = await setUp();
  const { id: brief } = (await call("review_brief", { fromPart: 1 })).json;
  const claim = {
    ...finding({ file: "src/sum.js", quote: "return a - b;" }),
    ...{ line: "2", severity: "High", category: "Correctness", evidence: null, fix: null },
  };
  for (const parts of [
    JSON.stringify([{ id: 1, findings: [claim], changes: null }]),
    { id: "1", findings: JSON.stringify([claim]), changes: "" },
    [{ id: "1", findings: { ...claim, evidence: "", fix: "" } }],
  ]) {
    expect((await call("review_submit", { brief, parts, overview: "" })).json).toMatchObject({
      findings: [{ line: 2, severity: "high" }],
    });
  }
  for (const findings of [null, "", false]) {
    const { error } = await call("review_submit", { brief, parts: [{ id: "1", findings }] });
    expect(error.message).toContain("parts.0.findings: ");
  }
});

it("lets no empty value erase what cl_save has stored", async () => {
  const { call } = await setUp();
  const saved = async (args) => {
    await call("cl_save", { name: "work", ...args });
    const { context, items } = (await call("cl_load", { name: "work" })).json;
    return [context.notes || "", items.length];
  };
  expect(await saved({ notes: "Mine", items: [{ path: "src/sum.js", handle: "" }] })).toEqual([
    "Mine",
    1,
  ]);
  for (const items of [null, "", [], [{ path: "", handle: "" }]])
    expect(await saved({ notes: "", items })).toEqual(["Mine", 1]);
  expect(await saved({ notes: "New", items: "" })).toEqual(["New", 1]);
  expect(await saved({ items: [{ path: "a.js" }, { path: "b.js" }] })).toEqual(["New", 2]);
});

it("does not let a filled-in false override the repository's settings", async () => {
  const { call, repo } = await setUp();
  repo.write({ ".codelens.yml": "context: false\n" });
  const { text } = await call("review_brief", { noContext: false });
  expect(text).toBe((await call("review_brief", { noContext: true })).text);
});
