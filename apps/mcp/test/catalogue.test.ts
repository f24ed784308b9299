import { startMcp } from "@codelens/testing/mcp";
import { TOOLS } from "@codelens/tools/catalogue";
import { expect, it } from "vitest";
import { diffOf, setUp } from "./workspace.js";

it("lists every tool in a form that every client takes", async () => {
  const { tools } = await startMcp();
  expect(new Set(tools.map(({ name }) => name)).size).toBe(TOOLS.length);
  for (const { inputSchema, annotations } of tools) {
    for (const field of Object.values(inputSchema.properties))
      expect(field.type).toMatch(/^(string|integer|number|boolean|array)$/);
    expect(JSON.stringify(inputSchema)).not.toMatch(/"(anyOf|oneOf|allOf|maxItems|\$ref)"/);
    expect(Object.keys(annotations)).toHaveLength(4);
  }
  expect(JSON.stringify(tools)).not.toContain("$schema");
  const named = (test) => tools.filter(test).map(({ name }) => name);
  expect(named((tool) => !tool.annotations.readOnlyHint)).toEqual([
    "cl_refresh",
    "cl_save",
    "cl_prune",
    "cl_drop",
    "booklens_fix",
    "waxseal_seal",
  ]);
  expect(
    named((tool) => tool.execution.taskSupport !== "optional" && !tool.name.startsWith("cl_")),
  ).toEqual(["review_brief", "review_submit", "generate_diff", "load_file", "get_version"]);
});

it("offers review, file and graph tools by default, and names the flag for one that is off", async () => {
  const { tools, call } = await setUp({ args: [] });
  const offered = TOOLS.filter(({ toolset }) => ["review", "file", "graph"].includes(toolset));
  expect(tools.map(({ name }) => name)).toEqual(offered.map(({ name }) => name));
  expect(await call("chat", { prompt: "Hello" })).toMatchObject({
    isError: true,
    text: expect.stringContaining("--toolsets review,file,graph,assistant"),
  });
  await expect(call("no_such_tool")).rejects.toMatchObject({ code: -32602 });
});

it("lists only what works with no model, unless toolsets are named", async () => {
  const { tools, call } = await startMcp({ args: [] });
  const reviewTools = (all) =>
    all.map(({ name }) => name).filter((name) => !name.startsWith("cl_"));
  expect(reviewTools(tools).join()).toBe(
    "review_changes,review_brief,review_submit,generate_diff,load_file",
  );
  expect((await call("web_search", { query: "a" })).error.message).toContain("GEMINI_API_KEY");
  expect((await call("analyze_pr_impact")).error).toMatchObject({
    code: "E_NO_DIFF",
    message: expect.stringContaining("GEMINI_API_KEY"),
  });
  for (const env of [{ CODELENS_TOOLSETS: "review" }, { GOOGLE_GENAI_USE_VERTEXAI: "true" }])
    expect(reviewTools((await startMcp({ args: [], env })).tools)).toContain("review_diff");
});

it.each([[[]], [["--toolsets", "graph"]], [["--toolsets", "file"]]])(
  "names no unlisted tool in its instructions, resources and prompts with %j",
  async (args) => {
    const { client, tools } = await startMcp({ args });
    const texts = [client.getInstructions()];
    for (const { uri } of (await client.listResources()).resources) {
      if (!/current|config/.test(uri))
        texts.push((await client.readResource({ uri })).contents[0].text);
    }
    for (const { name, arguments: list } of (await client.listPrompts()).prompts) {
      const render = async (given) =>
        texts.push((await client.getPrompt({ name, arguments: given })).messages[0].content.text);
      await render({});
      for (const { name: key } of list) {
        const ref = { type: "ref/prompt", name };
        const { completion } = await client.complete({ ref, argument: { name: key, value: "" } });
        for (const value of [...completion.values, "other"]) await render({ [key]: value });
      }
    }
    const unlisted = TOOLS.filter(({ name }) => !tools.some((tool) => tool.name === name));
    const named = unlisted.filter(({ name }) => texts.join().includes(`\`${name}\``));
    expect(named.map(({ name }) => name)).toEqual([]);
  },
);

it("starts with no key, and each model tool says what to set", async () => {
  const { call, tools, repo, diff } = await setUp({ env: { GEMINI_API_KEY: "" } });
  const samples = { diff, filePath: "src/sum.js", files: [repo.root] };
  for (const { name, annotations, inputSchema } of tools) {
    if (!annotations.openWorldHint) continue;
    const wanted = Object.keys(inputSchema.properties).filter(
      (key) => key in samples || inputSchema.required?.includes(key),
    );
    const reply = await call(
      name,
      Object.fromEntries(wanted.map((key) => [key, samples[key] ?? "Some words here"])),
    );
    expect([name, reply.isError, reply.text]).toEqual([
      name,
      name === "review_changes" ? undefined : true,
      expect.stringContaining("GEMINI_API_KEY"),
    ]);
  }
});

it.each([
  ["risk_score", {}, "diff: required"],
  ["risk_score", { diff: "Not a patch at all" }, "diff: The text is not a patch"],
  ["review_diff", { diff: diffOf("a", "a"), repository: "a/b", maxFindings: 26 }, "maxFindings: "],
  ["generate_diff", { mod: "staged" }, "mod: no such input"],
  ["review_changes", { staged: "yes" }, "staged: "],
  ["chat", { prompt: "a", temperature: 2 }, "temperature: "],
  ["iconlens_audit", { path: "a.svg", fail_on: "--help" }, "fail_on: "],
])(
  "answers bad arguments to %s with a tool error that names the field",
  async (name, args, message) => {
    expect(await (await startMcp()).call(name, args)).toMatchObject({
      isError: true,
      text: expect.stringContaining(message),
    });
  },
);
