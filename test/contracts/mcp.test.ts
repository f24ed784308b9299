import { readdirSync } from "node:fs";
import { join } from "node:path";
import { spawnMcp, startMcp } from "@codelens/testing/mcp";
import { TOOLS } from "@codelens/tools/catalogue";
import { expect, it } from "vitest";
import * as z from "zod";
import { schemaLines } from "./schema-lines.js";

const text = (lines) => `${lines.join("\n")}\n`;

it("keeps each tool's input and output", async () => {
  const { tools } = await startMcp();
  for (const { name, inputSchema, outputSchema, annotations, execution } of tools) {
    const { toolset, result } = TOOLS.find((tool) => tool.name === name);
    // Some tools send their result as JSON text, with no schema beside it.
    const output = outputSchema ?? (result && z.toJSONSchema(result, { unrepresentable: "any" }));
    const lines = [
      `toolset: ${toolset}`,
      `tasks: ${execution.taskSupport}`,
      `hints: ${Object.keys(annotations).filter((key) => annotations[key])}`.trim(),
      ...schemaLines(inputSchema, "input"),
      ...(output ? schemaLines(output, outputSchema ? "output" : "result") : []),
    ];
    await expect.soft(text(lines)).toMatchFileSnapshot(`snapshots/tools/${name}.txt`);
  }
  const gone = readdirSync(join(import.meta.dirname, "snapshots/tools")).filter(
    (file) => !tools.some(({ name }) => file === `${name}.txt`),
  );
  expect(gone).toEqual([]);
});

it("keeps the server's flags, resources and prompts", async () => {
  const [{ client }, help] = await Promise.all([startMcp(), spawnMcp(["--help"]).ended]);
  const { resources } = await client.listResources();
  const { resourceTemplates } = await client.listResourceTemplates();
  const { prompts } = await client.listPrompts();
  const lines = [
    ...help.stdout.match(/(?<=^ {2})-\S+( \S+)*/gm).map((flag) => `flag ${flag}`),
    ...[...resources, ...resourceTemplates].map(
      ({ uri, uriTemplate, mimeType }) => `resource ${uri ?? uriTemplate} ${mimeType}`,
    ),
    ...prompts.map(
      ({ name, arguments: list = [] }) =>
        `prompt ${name}(${list.map((each) => each.name + (each.required ? "" : "?")).join(", ")})`,
    ),
  ];
  await expect(text(lines.sort())).toMatchFileSnapshot("snapshots/mcp.txt");
});
