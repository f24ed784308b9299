import { describeSettings, describeTool, TOOLS } from "@codelens/tools/catalogue";
import { expect, it } from "vitest";

const linkTo = ({ name }) => `[\`${name}\`](#${name})`;

/** What the server says of a tool, in pieces. */
function readTool(tool) {
  const blocks = describeTool(tool).split("\n\n");
  const table = blocks.find((block) => block.startsWith("|"))?.split("\n") ?? [];
  const result = blocks.find((block) => block.startsWith("Result:"));
  return { ...tool, header: table.slice(0, 2), rows: table.slice(2), result };
}

/** Inputs and a result that an earlier section spells out become a link to it. */
function sectionOf(tool, earlier) {
  const [like] = earlier
    .map(({ name, rows }) => ({ name, rows: rows.filter((row) => tool.rows.includes(row)) }))
    .filter(({ rows }) => rows.length > 1)
    .sort((a, b) => b.rows.length - a.rows.length);
  const rows = tool.rows.filter((row) => !like?.rows.includes(row));
  const sameResult = tool.result && earlier.find(({ result }) => result === tool.result);
  const shared = like?.rows.map((row) => /`\w+`/.exec(row)[0]).join(", ");
  const command = tool.command ? ` Command: \`codelens ${tool.command.name}\`.` : "";
  const blocks = [
    `### ${tool.name}`,
    tool.description + command,
    like && `Inputs as for ${linkTo(like)}: ${shared}.`,
    rows.length > 0 && [...tool.header, ...rows].join("\n"),
    sameResult ? `Result: as for ${linkTo(sameResult)}.` : tool.result,
  ];
  return { ...tool, rows, text: blocks.filter(Boolean).join("\n\n") };
}

it("has a tool reference that is up to date", async () => {
  const page = [
    "# Tools",
    "Made from the catalogue by `npx vitest run --update`. [MCP server](mcp.md#replies) describes the replies around these results.",
  ];
  const sections = [];
  for (const toolset of new Set(TOOLS.map((tool) => tool.toolset))) {
    page.push(`## Toolset \`${toolset}\``);
    for (const tool of TOOLS.filter((each) => each.toolset === toolset)) {
      const section = sectionOf(readTool(tool), sections);
      sections.push(section);
      page.push(section.text);
    }
  }
  page.push(
    "## Settings",
    "Environment variables of `codelens-mcp` and of the tool commands. A bad value gives its default and a warning.",
    describeSettings(),
  );
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot("../../docs/reference/tools.md");
});
